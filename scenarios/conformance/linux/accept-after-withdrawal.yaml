qpsim: 1
name: An accept after the peer has withdrawn fails with EINVAL, and no event tells of it
transport: [roce, ib]
hosts:
  server:
    steps:
      - expect_cm: {event: CONNECT_REQUEST}
      - signal: asked
      - await: gone
      - expect_quiet: {for: 10s}
      - accept: {errno: EINVAL}
      - expect_quiet: {for: 10s}
  client:
    steps:
      - connect: {to: server, wait: false}
      - await: asked
      - destroy_qp
      - signal: gone
expect:
  wire:
    - {from: client, op: cm_rej}
    - {op: cm_rep, count: 0}
