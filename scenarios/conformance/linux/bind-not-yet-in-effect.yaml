qpsim: 1
name: The key of a bind that is still waiting in SQD opens nothing
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - accept
      - modify_qp: {state: SQD}
      - bind_mw: {name: window, local: buf, size: 64, signaled: true}
      - expect_async: QP_ACCESS_ERR
      - expect_send_wc: WR_FLUSH_ERR
  client:
    steps:
      - connect: server
      - write: {remote: server.window, size: 8}
      - expect_send_wc: REM_ACCESS_ERR
