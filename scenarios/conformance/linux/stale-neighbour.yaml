qpsim: 1
name: An address that resolves though no host has it fails later, in each transport's own way
transport: [iwarp, roce, ib]
hosts:
  client:
    steps:
      - add_neighbour: 10.0.0.99
      - connect: {to: 10.0.0.99, wait: false}
      - expect_cm: {event: CONNECT_ERROR, status: EHOSTUNREACH, only: iwarp}
      - expect_cm: {event: UNREACHABLE, status: ETIMEDOUT, only: roce}
      - expect_cm: {event: ROUTE_ERROR, only: ib}
