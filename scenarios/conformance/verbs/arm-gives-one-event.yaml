qpsim: 1
name: An armed CQ gives one event, for a completion that comes after the arming
transport: [iwarp, roce, ib]
chaos: false # it sleeps until a Send has come, which no step may poll for
hosts:
  server:
    steps:
      - recv: {count: 3}
      - arm_cq
      - accept
      - expect_cq_event
      - poll_cq: {found: 1}
      - signal: first
      - await: sent
      - poll_cq: {found: 1}
      - arm_cq
      - expect_cq_event: {unless_polled: true}
      - expect_recv_wc: {count: 2}
      - signal: second
      - expect_cq_event
      - expect_recv_wc: {data: three}
  client:
    steps:
      - connect: server
      - send: {data: one}
      - await: first
      - send: {data: two}
      - sleep: 1s
      - signal: sent
      - await: second
      - send: {data: three}
