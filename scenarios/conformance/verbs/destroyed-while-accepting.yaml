qpsim: 1
name: A peer that destroys its QP between its REP and the RTU rejects the connection after all
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept: {wait: false}
      - destroy_qp
  client:
    steps:
      - connect: {to: server}
      - expect_cm: {event: REJECTED, status: 28}
      - expect_qp: ERR
      - expect_quiet: {for: 60s}
expect:
  wire:
    - {op: cm_rep}
    - {from: server, op: cm_rej}
