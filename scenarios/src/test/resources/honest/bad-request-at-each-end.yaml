# Must fail: the client's own error says nothing of the server's.
qpsim: 1
transport: roce
hosts:
  server:
    steps:
      - reg_mr: {name: b, size: 64}
      - accept
      - send: {local: b, size: 8, lkey: 77}
  client:
    steps:
      - reg_mr: {name: b, size: 64}
      - connect: server
      - sleep: 1ms
      - send: {local: b, size: 8, lkey: 77}
      - expect_send_wc: {status: LOC_PROT_ERR}
