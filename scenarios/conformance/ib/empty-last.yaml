qpsim: 1
name: A Last packet must carry a byte
transport: [roce, ib]
covers: [PKT-3, RSP-8]
hosts:
  server:
    steps:
      - recv
      - pair: {with: peer.qp}
      - expect_recv_wc: REM_INV_REQ_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, last: false}
      - emit: {op: send, size: 0}
      - expect_packet: {op: nak, syndrome: 0x61, psn: 1}
