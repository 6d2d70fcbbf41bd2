qpsim: 1
name: A disconnect flushes the caller's QP, and the peer's only when that disconnects too
covers: [VB-60]
transport: [roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 8}
      - accept
      - expect_cm: {event: DISCONNECTED}
      - expect_quiet: {for: 1ms}
      - expect_qp: {state: RTS}
      - disconnect
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: TIMEWAIT_EXIT}
  client:
    steps:
      - recv: {size: 8}
      - connect: {to: server}
      - disconnect
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR}
      - expect_cm: {event: DISCONNECTED}
      - expect_cm: {event: TIMEWAIT_EXIT}
