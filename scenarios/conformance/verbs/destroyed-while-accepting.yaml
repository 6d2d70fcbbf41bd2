qpsim: 1
name: A peer that destroys its QP between its REP and the RTU ends the connection
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept: {wait: false}
      - destroy_qp
  client:
    steps:
      - connect: {to: server}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
      - expect_cm: {event: TIMEWAIT_EXIT}
expect:
  wire:
    - {op: cm_rep}
    - {from: server, op: cm_rej}
