qpsim: 1
name: The limit event comes when the count falls below the limit, and only once for each arming
transport: [roce, ib]
covers: [SRQ-1]
hosts:
  server:
    steps:
      - create_srq: {name: pool}
      - recv: {srq: pool, count: 5}
      - modify_srq: {name: pool, limit: 4}
      - create_qp: {srq: pool}
      - pair: {with: peer.qp}
      - expect_recv_wc
      - expect_quiet: {for: 500us}
      - expect_async: {event: SRQ_LIMIT_REACHED, within: 1ms}
      - expect_recv_wc: {count: 2}
      - modify_srq: {name: pool, limit: 1}
      - expect_recv_wc
      - expect_quiet: {for: 500us}
      - expect_async: {event: SRQ_LIMIT_REACHED, within: 1ms}
      - expect_recv_wc
      - modify_qp: ERR
      # A third limit event would be ahead of this one.
      - expect_async: QP_LAST_WQE_REACHED
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - repeat: {times: 5, steps: [emit: send, sleep: 1ms]}
