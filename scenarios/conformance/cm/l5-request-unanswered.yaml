qpsim: 1
name: cxgb3 has no timer for a request that its application never answers
covers: [L5]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
expect:
  invariant: startup_timer
