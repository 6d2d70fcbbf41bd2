qpsim: 1
name: A region that is registered again keeps its key, its bytes and its PD, and has the new rights
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - alloc_pd: {name: own}
      - create_qp: {pd: own}
      - reg_mr: {name: buf, data: hello, pd: own}
      - rereg_mr: {name: buf, access: [remote_read]}
      - accept
      - await: read
      - rereg_mr: {name: buf, access: []}
      - signal: closed
      - expect_async: QP_ACCESS_ERR
  client:
    steps:
      - connect: server
      - read: {remote: server.buf, size: 5}
      - expect_send_wc: {data: hello}
      - signal: read
      - await: closed
      - read: {remote: server.buf, size: 5}
