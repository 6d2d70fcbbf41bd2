qpsim: 1
name: A QP whose peer's address did not resolve has sent nothing, and can connect elsewhere
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - accept
  client:
    steps:
      - recv
      - connect: {to: 10.0.0.99, expect: {event: ADDR_ERROR, status: ETIMEDOUT}}
      - expect_quiet: {for: 1s}
      - connect: server
expect:
  wire:
    - {op: syn, count: 1, only: iwarp}
    - {op: cm_req, count: 1, only: [roce, ib]}
