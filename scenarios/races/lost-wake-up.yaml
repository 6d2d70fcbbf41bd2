# `qpsim explore` finds the order that leaves it asleep. ../examples/wait-on-a-channel.yaml has the cure.
qpsim: 1
name: A server polls, arms its CQ and sleeps, and misses a completion that comes before the arming
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
      - poll_cq
      - sleep: 0us..3us # the time between two calls
      - arm_cq
      - expect_cq_event: {unless_polled: true}
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - connect: server
      - sleep: 0us..50us
      - send: {data: hello}
