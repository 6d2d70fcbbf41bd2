qpsim: 1
name: A connected QP takes packets only from its peer's address
transport: [roce, ib]
covers: [PKT-5]
hosts:
  server:
    steps:
      - recv
      - pair: {with: peer.qp}
      - signal: paired
      - expect_recv_wc: {data: peer}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - await: tried
      - emit: {op: send, data: peer}
      - expect_packet: {op: ack, psn: 0}
  other:
    raw: true
    steps:
      - await: paired
      - play: {script: stranger.pkt, to: server.qp}
      - expect_quiet: {for: 1ms}
      - signal: tried
