qpsim: 1
name: A window of type 1 serves any QP of its domain, until an empty bind revokes it
covers: [VB-34]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [local_write, mw_bind]}
      - alloc_mw: {name: window, type: 1}
      - bind_mw: {name: window, local: buf}
      - create_qp: {name: other}
      - listen
      - accept: {qp: other}
      - signal: established
      - await: asked again
      - bind_mw: {name: window, local: buf, size: 0}
      - expect_async: {event: QP_ACCESS_ERR}
  client:
    steps:
      - connect: {to: server}
      - await: established
      - read: {remote: server.window, size: 5}
      - expect_send_wc: {data: hello}
      - read: {remote: server.window, size: 5}
      - signal: asked again
      - expect_qp: {terminate_received: 0/1/00, only: iwarp}
      - expect_send_wc: {status: REM_ACCESS_ERR, only: [roce, ib]}
