qpsim: 1
name: A QP's max_rd_atomic is above its peer's max_dest_rd_atomic
transport: [ib, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 1MiB, access: [remote_read]}
      - pair: {with: client.qp, max_dest_rd_atomic: 1}
  client:
    steps:
      - pair: {with: server.qp, max_rd_atomic: 4}
      - read: {remote: server.buf, size: 64KiB, count: 4}
      - expect_send_wc: {count: 4}
