qpsim: 1
name: An XRC initiator takes no receives and no requests, and a target takes no work at all
transport: [roce, ib]
covers: [XRC-4]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: peer.qp}
      - recv: {errno: EINVAL}
      - expect_quiet: {for: 1ms}
      - expect_qp: RTS
  server:
    steps:
      - open_xrcd: {name: job}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: other.qp}
      - send: {srq: 1, errno: EINVAL}
      - recv: {errno: EINVAL}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - emit: {op: send, srq: 1}
      - expect_quiet: {for: 1ms}
  other:
    raw: true
    steps:
      - pair: {with: server.qp}
      - expect_quiet: {for: 1ms}
