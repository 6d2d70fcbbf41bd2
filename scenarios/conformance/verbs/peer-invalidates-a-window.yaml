qpsim: 1
name: A window that the peer has invalidated can be bound again
covers: [VB-39, RDMAP-11]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf}
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc
      - bind_mw: {name: window, local: buf+4}
      - signal: bound again
      - expect_recv_wc
      - expect_memory: {local: buf, data: one.two.}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.window, data: one.}
      - send: {invalidate: server.window}
      - await: bound again
      - write: {remote: server.window, data: two.}
      - send
