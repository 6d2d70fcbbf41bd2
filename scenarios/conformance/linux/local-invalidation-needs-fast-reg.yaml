qpsim: 1
name: A host can invalidate its own region only if that is fast-registered
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept
  client:
    steps:
      - reg_mr: {name: plain, size: 64}
      - reg_mr: {name: fast, size: 64, fast_reg: true}
      - connect: server
      - invalidate: {name: plain, errno: EINVAL}
      - invalidate: {name: fast, signaled: true}
      - expect_send_wc: {opcode: LOCAL_INV}
      - invalidate: {name: plain, signaled: true}
      - expect_send_wc: MW_BIND_ERR
