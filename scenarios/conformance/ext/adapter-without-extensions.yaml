qpsim: 1
name: A cxgb3 adapter neither posts nor takes atomics and immediate data
covers: [RDMAP-3]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - send: {imm: 7, errno: EINVAL}
      - fetch_add: {rkey: 0x100, add: 1, errno: EINVAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  client:
    steps:
      - connect: {to: server}
      - send: {imm: 7}
      - expect_qp: {terminate_received: 0/2/06}
