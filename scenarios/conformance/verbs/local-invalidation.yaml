qpsim: 1
name: A window that is invalidated locally refuses the next Read, and lets its region go
covers: [VB-38, RDMAP-13]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf}
      - listen
      - accept
      - signal: established
      - await: read
      - invalidate: {name: window}
      - expect_async: {event: QP_ACCESS_ERR}
      - dereg_mr: {name: buf}
  client:
    steps:
      - connect: {to: server}
      - await: established
      - read: {remote: server.window, size: 5}
      - expect_send_wc: {data: hello}
      - signal: read
      - read: {remote: server.window, size: 5}
      - expect_qp: {terminate_received: 0/1/00, only: iwarp}
      - expect_send_wc: {status: REM_ACCESS_ERR, only: [roce, ib]}
