qpsim: 1
name: Events show the peer's read depths swapped, and a depth over the limit is refused
covers: [VB-55]
transport: [roce, ib]
hosts:
  server:
    steps:
      - expect_cm: {event: CONNECT_REQUEST, ird: 5, ord: 3}
      - accept: {ird: 9, errno: EINVAL}
      - accept: {ird: 4, ord: 2}
  client:
    steps:
      - connect: {to: server, ord: 9, errno: EINVAL}
      - connect: {to: server, ird: 9, errno: EINVAL}
      - connect: {to: server, ird: 3, ord: 5, expect: {event: ESTABLISHED, ird: 2, ord: 4}}
