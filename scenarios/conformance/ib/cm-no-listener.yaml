qpsim: 1
name: A REQ for a port where nobody listens is rejected with reason 8
transport: [roce, ib]
covers: [CM-3]
hosts:
  client:
    steps:
      - connect: {to: server, port: 9, expect: {event: REJECTED, status: 8}}
  server:
    steps:
      - listen
expect:
  wire:
    - {op: cm_rej, reason: 8, count: 1}
