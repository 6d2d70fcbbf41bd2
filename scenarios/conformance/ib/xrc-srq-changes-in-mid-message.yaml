qpsim: 1
name: A message may not move to another SRQ half way
transport: [roce, ib]
covers: [XRC-1, XRC-3]
hosts:
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: one, xrcd: job}
      - create_srq: {name: two, xrcd: job}
      - recv: {srq: one}
      - recv: {srq: two}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: peer.qp}
      - expect_async: QP_ACCESS_ERR
      - expect_recv_wc: {srq: one, status: WR_FLUSH_ERR}
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, srq: server.one, last: false}
      - emit: {op: send, srq: server.two}
      - expect_packet: {opcode: 0xB1, syndrome: 0x64, psn: 1}
