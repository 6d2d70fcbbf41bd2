qpsim: 1
name: A Send cannot invalidate an unknown key, a window of type 1 or another QP's window
covers: [VB-40]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, mw_bind]}
      - alloc_mw: {name: shared, type: 1}
      - alloc_mw: {name: own}
      - bind_mw: {name: shared, local: buf}
      - bind_mw: {name: own, local: buf}
      - create_qp: {name: b}
      - create_qp: {name: c}
      - recv: {size: 8}
      - recv: {qp: b, size: 8}
      - recv: {qp: c, size: 8}
      - accept
      - accept: {qp: b}
      - accept: {qp: c}
      - expect_recv_wc: {status: [LOC_ACCESS_ERR, REM_INV_REQ_ERR], count: 3}
  client:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - connect: {to: server}
      - connect: {qp: b, to: server}
      - connect: {qp: c, to: server}
      - send: {invalidate: 0x1234}
      - send: {qp: b, invalidate: server.shared}
      - send: {qp: c, invalidate: server.own}
      - expect_send_wc: {status: REM_ACCESS_ERR, count: 3}
