qpsim: 1
name: An accept after the peer has withdrawn fails with EINVAL, and no event comes
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - expect_cm: CONNECT_REQUEST
      - expect_quiet: 1500ms
      - accept: {errno: EINVAL}
      - expect_quiet: 100ms
  client:
    profile: rxe
    steps:
      - connect: {to: server, wait: false}
      - sleep: 500ms
      - destroy_qp
expect:
  wire:
    - {from: client, op: cm_rej, reason: 4}
    - {op: cm_rep, count: 0}
