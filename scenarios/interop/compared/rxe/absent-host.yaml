qpsim: 1
name: An address that no host has gives ADDR_ERROR with ETIMEDOUT, and leaves the QP alone
transport: roce
hosts:
  client:
    profile: rxe
    steps:
      - recv
      - connect: {to: 192.0.2.99, expect: {event: ADDR_ERROR, status: ETIMEDOUT}}
      - expect_quiet: 100ms
      - expect_qp: {state: INIT}
