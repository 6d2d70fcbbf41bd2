qpsim: 1
name: A completion says which key its Send invalidated
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: one, size: 8, access: [local_write, remote_write], fast_reg: true}
      - reg_mr: {name: two, size: 8, access: [local_write, remote_write], fast_reg: true}
      - recv: {count: 3}
      - accept
      - expect_recv_wc: {invalidated: two}
      - expect_recv_wc: {invalidated: [false, one]}
      - expect_recv_wc: {invalidated: "${one.rkey}"}
  client:
    steps:
      - connect: server
      - send: {size: 8, invalidate: server.two}
      - send: {size: 8}
      - send: {size: 8, invalidate: server.one}
