qpsim: 1
name: A Send with Invalidate revokes the STag for the Write behind it, and not for the one before
covers: [RDMAP-11, RDMAP-13, VB-39]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: done}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf, data: before}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, data: before}
      - send: {data: done, invalidate: server.buf}
      - write: {remote: server.buf, data: after}
      - expect_qp: {terminate_received: 1/1/00}
