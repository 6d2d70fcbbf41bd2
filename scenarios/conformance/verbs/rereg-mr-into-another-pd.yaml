qpsim: 1
name: A region that has moved to another PD holds that one, and is out of its old QPs' reach
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}
      - rereg_mr: {name: buf, pd: other, access: [local_write, remote_write]}
      - dealloc_pd: {name: other, errno: EBUSY}
      - accept
      - expect_async: QP_ACCESS_ERR
  client:
    steps:
      - connect: server
      - write: {remote: server.buf, size: 8}
