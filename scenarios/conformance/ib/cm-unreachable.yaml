qpsim: 1
name: An unanswered REQ is sent again 15 times, 4.3 s apart, and then the peer is unreachable
transport: [roce, ib]
covers: [CM-5]
faults:
  - drop: {op: cm_req}
hosts:
  client:
    steps:
      - connect: {to: server, wait: false}
      - sleep: 1ms
      - expect_quiet: {for: 68s}
      - expect_cm: {event: UNREACHABLE, status: ETIMEDOUT, within: 1s}
  server:
    steps:
      - listen
expect:
  wire:
    - {op: cm_req, count: 16}
