qpsim: 1
name: cxgb3 leaves a request waiting for ever if its listener has been destroyed
covers: [L4]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - await: open
      - unlisten
      - signal: gone
      - expect_quiet: {for: 2min}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - signal: open
      - await: gone
      - emit: {op: mpa_request}
expect:
  invariant: startup_timer
