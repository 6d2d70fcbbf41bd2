qpsim: 1
name: A Send with Invalidate reports the key, which then no longer works
transport: [roce, ib]
covers: [RSP-12]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - write: {remote: server.window, data: good}
      - send: {invalidate: server.window, data: done}
      - write: {remote: server.window, data: late}
      - expect_send_wc: {count: 2}
      - expect_send_wc: REM_ACCESS_ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 4, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - recv
      - pair: {with: client.qp}
      - bind_mw: {name: window, local: buf}
      - expect_recv_wc: {data: done, invalidated: true}
      - expect_async: QP_ACCESS_ERR
      - expect_memory: {local: buf, data: good}
