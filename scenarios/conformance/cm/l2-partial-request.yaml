qpsim: 1
name: Part of a Request stops the timer of cxgb3, which then waits for ever
covers: [L2]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {data: MPA ID Req}
expect:
  invariant: startup_timer
