# Must fail: that no Terminate was sent says nothing of the one received.
qpsim: 1
transport: iwarp
hosts:
  server:
    steps:
      - reg_mr: {name: m, size: 8}
      - accept
  client:
    steps:
      - connect: server
      - write: {remote: server.m, size: 8}
      - expect_send_wc
      - sleep: 1ms
      - expect_qp: {terminate_sent: none}
