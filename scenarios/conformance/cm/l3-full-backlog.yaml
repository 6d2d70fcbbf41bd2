qpsim: 1
name: cxgb3 accepts a SYN beyond its backlog, and then leaves that connection waiting for ever
covers: [L3]
chaos: false # the requests must arrive in order and in time
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen: {backlog: 1}
      - sleep: 1ms
      - accept
      - expect_quiet: {for: 2min}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
expect:
  cpl:
    - {message: PASS_ACCEPT_RPL, status: 0, count: 2}
  invariant: startup_timer
