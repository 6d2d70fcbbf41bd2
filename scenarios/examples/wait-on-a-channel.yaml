# Without the second poll_cq it is ../races/lost-wake-up.yaml.
qpsim: 1
name: A server polls again after it has armed its CQ, and so misses no completion
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
      - poll_cq
      - sleep: 0us..3us # the time between two calls
      - arm_cq
      - poll_cq
      - expect_cq_event: {unless_polled: true}
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - connect: server
      - sleep: 0us..50us
      - send: {data: hello}
