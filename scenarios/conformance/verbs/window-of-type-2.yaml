qpsim: 1
name: A window of type 2 is bound by a posted request, and serves only that QP
covers: [VB-35]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - create_qp: {name: b}
      - accept
      - accept: {qp: b}
      - bind_mw: {name: window, local: buf, signaled: true}
      - expect_send_wc: {opcode: BIND_MW}
      - expect_async: {qp: b, event: QP_ACCESS_ERR}
  client:
    steps:
      - create_qp: {name: b}
      - connect: {to: server}
      - connect: {qp: b, to: server}
      - read: {remote: server.window, size: 5}
      - expect_send_wc: {data: hello}
      - read: {qp: b, remote: server.window, size: 5}
      - expect_send_wc: {status: REM_ACCESS_ERR}
