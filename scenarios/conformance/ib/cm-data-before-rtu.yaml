qpsim: 1
name: Data completes on a connection whose RTU was lost, but only the next RTU establishes it
transport: [roce, ib]
covers: [CM-2]
chaos: false # a duplicate of the REP would draw the RTU sooner
faults:
  - drop: {op: cm_rtu, nth: 1}
hosts:
  client:
    steps:
      - connect: server
      - send: {data: hello}
      - expect_send_wc
  server:
    steps:
      - recv
      - listen
      - accept: {wait: false}
      - expect_recv_wc: {data: hello, within: 1ms}
      - expect_quiet: {for: 4s}
      - expect_cm: {event: ESTABLISHED, within: 1s}
expect:
  wire:
    - {op: cm_rep, count: 2}
    - {op: cm_rtu, count: 2}
