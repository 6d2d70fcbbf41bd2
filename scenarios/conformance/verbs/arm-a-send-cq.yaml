qpsim: 1
name: A failed completion wakes a CQ that is armed for solicited ones
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - accept
  client:
    steps:
      - connect: server
      - arm_cq: {name: send_cq, solicited: true}
      - send: {size: 8, lkey: 0x99}
      - expect_cq_event: send_cq
      - expect_send_wc: LOC_PROT_ERR
