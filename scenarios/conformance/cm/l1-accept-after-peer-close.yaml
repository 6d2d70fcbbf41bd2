qpsim: 1
name: cxgb3 hits an assertion if it accepts while the peer's close is under way
covers: [L1]
chaos: false # it counts on when a packet comes
faults:
  - delay: {from: server, op: fin, by: 1ms}
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST}
      - sleep: 100us
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - tcp_close
expect:
  invariant: driver_assertion
