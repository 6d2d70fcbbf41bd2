# Must pass: the invalidation waits for the Send, and then takes effect.
qpsim: 1
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - reg_mr: {name: b, size: 5, data: hello, fast_reg: true}
      - connect: server
      - send: {local: b, size: 5}
      - invalidate: {name: b, signaled: true, fence: true}
      - expect_send_wc: {count: 2}
      - send: {local: b, size: 5}
      - expect_send_wc: {status: LOC_PROT_ERR}
