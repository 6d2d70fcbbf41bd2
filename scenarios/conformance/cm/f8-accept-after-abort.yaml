qpsim: 1
name: An accept after the peer's abort fails with ECONNRESET and frees the endpoint
covers: [F8]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST}
      - signal: asked
      - sleep: 1ms
      - accept: {errno: ECONNRESET}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - await: asked
      - tcp_reset
expect:
  cpl:
    - {message: ABORT_RPL, cmd: 1}
    - {message: TID_RELEASE}
  metrics:
    qpsim.tids{kind=hwtid}: 0
