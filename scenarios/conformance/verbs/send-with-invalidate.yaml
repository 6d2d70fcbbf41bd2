qpsim: 1
name: A Send with Invalidate is reported as one, and the key is refused afterwards
covers: [VB-39]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf}
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: plain, invalidated: false}
      - expect_recv_wc: {data: done, invalidated: true}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf, zeros: 8}
  client:
    steps:
      - connect: {to: server}
      - send: {data: plain}
      - send: {data: done, invalidate: server.window}
      - write: {remote: server.window, data: late}
      - expect_send_wc: {count: 2}
      - expect_send_wc: {status: REM_ACCESS_ERR, only: [roce, ib]}
