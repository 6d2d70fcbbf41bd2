qpsim: 1
name: A connect that times out leaves the QP and its receives alone
transport: [roce, ib]
faults:
  - drop: {op: cm_req}
hosts:
  server:
    steps:
      - listen
  client:
    steps:
      - recv
      - connect: {to: server, expect: {event: UNREACHABLE, status: ETIMEDOUT}}
      - expect_quiet: {for: 1s}
      - expect_qp: INIT
