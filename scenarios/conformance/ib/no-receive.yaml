qpsim: 1
name: A missing receive draws an RNR NAK with min_rnr_timer, and the same PSN is taken later
transport: [roce, ib]
covers: [RSP-7]
hosts:
  server:
    steps:
      - pair: {with: peer.qp, min_rnr_timer: 5}
      - await: refused
      - recv
      - signal: posted
      - expect_recv_wc: {data: again}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, data: early}
      - expect_packet: {op: rnr_nak, syndrome: 0x25, psn: 0, msn: 0}
      - emit: {op: send, psn: 1}
      - expect_quiet: {for: 1ms}
      - signal: refused
      - await: posted
      - emit: {op: send, psn: 0, data: again}
      - expect_packet: {op: ack, psn: 0, msn: 1}
