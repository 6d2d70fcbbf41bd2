qpsim: 1
name: A UD receive is only as long as the message
transport: [ib, roce]
hosts:
  server:
    steps:
      - create_qp: {name: qp, type: ud}
      - recv: {size: 64}
      - pair
      - signal: ready
      - expect_recv_wc
  client:
    steps:
      - create_qp: {name: qp, type: ud}
      - pair
      - await: ready
      - send: {to: server.qp, size: 64}
