qpsim: 1
name: A connect whose ARP fails ends with EHOSTUNREACH
covers: [L6, VB-62]
hosts:
  client:
    steps:
      - add_neighbour: 10.0.0.99
      - connect: {to: 10.0.0.99, expect: {event: CONNECT_ERROR, status: EHOSTUNREACH}}
expect:
  wire:
    - {op: syn, count: 0}
  metrics:
    qpsim.tids: 0
