qpsim: 1
name: An accept while the peer's close is under way fails with ECONNRESET
covers: [L1]
chaos: false # it counts on when a packet comes
faults:
  - delay: {from: server, op: fin, by: 1ms}
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST}
      - sleep: 100us
      - accept: {errno: ECONNRESET}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - tcp_close
      - expect_packet: {op: fin}
expect:
  metrics:
    qpsim.tids{kind=hwtid}: 0
