qpsim: 1
name: A reset that arrives as the application disconnects ends the connection once
covers: [F7]
link: {rate: 1000000Gbit} # every frame takes 1 ns
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - await: up
      - tcp_reset
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
      - signal: up
      - sleep: 2001ns # one trip
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
      - expect_quiet: {for: 2min}
expect:
  cpl:
    - {message: ABORT_RPL, count: 1}
    - {message: TID_RELEASE, count: 1}
