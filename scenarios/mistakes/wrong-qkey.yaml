qpsim: 1
name: A datagram carries another Q_Key than its target's
transport: [ib, roce]
hosts:
  server:
    steps:
      - create_qp: {name: qp, type: ud}
      - recv
      - pair: {qkey: 0x1111}
      - signal: ready
      - expect_recv_wc
  client:
    steps:
      - create_qp: {name: qp, type: ud}
      - pair: {qkey: 0x2222}
      - await: ready
      - send: {to: server.qp, size: 64}
