qpsim: 1
name: A Write Last cannot end a Send
transport: [roce, ib]
covers: [RSP-8]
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
      - emit: {op: write, size: 4}
      - expect_packet: {op: nak, syndrome: 0x61, psn: 1}
