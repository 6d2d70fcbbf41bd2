qpsim: 1
name: A CQ that is armed for solicited completions sleeps through the others
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {count: 2}
      - arm_cq: {solicited: true}
      - accept
      - expect_cq_event
      - poll_cq: {found: 2}
  client:
    steps:
      - connect: server
      - send: {data: one}
      - sleep: 1ms
      - send: {data: two, solicited: true}
