qpsim: 1
name: Negative advice is not the first of an abort pair, and one abort alone does nothing
chaos: false # it counts on when a packet comes
faults:
  - cpl: {host: client, message: ABORT_REQ_RSS, status: PERSIST_NEG_ADVICE}
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - sleep: 1ms
      - tcp_reset
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
      - expect_quiet: {for: 2min}
      - expect_qp: {state: RTS}
expect:
  cpl:
    - {message: ABORT_REQ_RSS, status: PERSIST_NEG_ADVICE}
    - {message: ABORT_REQ_RSS, status: CONN_RESET}
    - {message: ABORT_RPL, count: 0}
