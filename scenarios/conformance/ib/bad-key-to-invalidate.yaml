qpsim: 1
name: A key that cannot be invalidated fails the receive, and the Send too
transport: [roce, ib]
covers: [RSP-8, RSP-12]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - send: {invalidate: 0xBAD, data: hello}
      - expect_send_wc: REM_ACCESS_ERR
  server:
    steps:
      - recv
      - pair: {with: client.qp}
      - expect_recv_wc: LOC_ACCESS_ERR
      - expect_qp: ERR
