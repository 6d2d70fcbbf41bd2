qpsim: 1
name: A window of type 2 cannot be invalidated through another QP
covers: [VB-38]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - create_qp: {name: b}
      - accept
      - accept: {qp: b}
      - bind_mw: {name: window, local: buf}
      - invalidate: {name: window, qp: b, signaled: true}
      - expect_send_wc: {qp: b, status: MW_BIND_ERR}
      - signal: tried
  client:
    steps:
      - create_qp: {name: b}
      - connect: {to: server}
      - connect: {qp: b, to: server}
      - await: tried
      - read: {remote: server.window, size: 5}
      - expect_send_wc: {data: hello}
