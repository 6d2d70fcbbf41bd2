qpsim: 1
name: A window gives access to its own range only, and pins its region
covers: [DDP-16, VB-37]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf+16, size: 8}
      - dereg_mr: {name: buf, errno: EBUSY}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf+16, data: in range}
      - expect_memory: {local: buf+24, zeros: 40}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.window, data: in range}
      - write: {remote: server.window+8, data: x}
      - expect_qp: {terminate_received: 1/1/01, only: iwarp}
      - expect_send_wc: {only: [roce, ib]}
      - expect_send_wc: {status: REM_ACCESS_ERR, only: [roce, ib]}
