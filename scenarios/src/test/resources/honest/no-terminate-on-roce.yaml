# Must fail: the expectation matches no error.
qpsim: 1
transport: roce
hosts:
  server:
    steps:
      - accept
  client:
    steps:
      - reg_mr: {name: b, size: 64}
      - connect: server
      - send: {local: b, size: 8, lkey: 77}
      - sleep: 1ms
      - expect_qp: {terminate_received: none}
