qpsim: 1
name: A new message inside an open Send fails the receive in use
transport: [roce, ib]
covers: [RSP-8]
hosts:
  server:
    steps:
      - recv: {count: 2}
      - pair: {with: peer.qp}
      - expect_recv_wc: {wr_id: 1, status: REM_INV_REQ_ERR}
      - expect_recv_wc: {wr_id: 2, status: WR_FLUSH_ERR}
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, last: false}
      - emit: {op: send, first: true}
      - expect_packet: {op: nak, syndrome: 0x61, psn: 1, msn: 0}
