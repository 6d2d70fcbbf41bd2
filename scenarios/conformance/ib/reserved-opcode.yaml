qpsim: 1
name: A reserved opcode is an invalid request
transport: [roce, ib]
covers: [RSP-8]
hosts:
  server:
    steps:
      - recv
      - pair: {with: peer.qp, path_mtu: 256}
      - expect_async: QP_REQ_ERR
      - expect_recv_wc: WR_FLUSH_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {opcode: 0x1F}
      - expect_packet: {op: nak, syndrome: 0x61, psn: 0, msn: 0}
