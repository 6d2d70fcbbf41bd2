qpsim: 1
name: Freeing a bound window revokes its key, and lets its region go
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - accept
      - bind_mw: {name: window, local: buf, size: 64, signaled: true}
      - expect_send_wc
      - dereg_mr: {name: buf, errno: EBUSY}
      - rereg_mr: {name: buf, access: [local_write], errno: EBUSY}
      - dealloc_mw: window
      - dealloc_mw: {name: window, errno: EINVAL}
      - dereg_mr: buf
      - signal: freed
      - expect_async: QP_ACCESS_ERR
  client:
    steps:
      - connect: server
      - await: freed
      - write: {remote: server.window, size: 8}
