qpsim: 1
name: A completion that finds its CQ full raises CQ_ERR and QP_FATAL, and draws no NAK
transport: [roce, ib]
covers: [RSP-8]
hosts:
  server:
    steps:
      - create_cq: {name: tiny, depth: 1}
      - create_qp: {recv_cq: tiny}
      - recv: {count: 2}
      - pair: {with: peer.qp}
      - expect_async: CQ_ERR
      - expect_async: QP_FATAL
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, count: 2}
expect:
  wire:
    - {op: nak, count: 0}
