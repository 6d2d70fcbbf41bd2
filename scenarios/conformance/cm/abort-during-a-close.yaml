qpsim: 1
name: A reset in place of the peer's FIN is ECONNRESET, and stops the timer
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: fin}
      - tcp_reset
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
      - expect_qp: {state: ERR}
      - expect_quiet: {for: 2min}
expect:
  cpl:
    - {message: ABORT_REQ, count: 0}
