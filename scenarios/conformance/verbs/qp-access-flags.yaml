qpsim: 1
name: A QP that forbids remote writes refuses one that the region allows
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: intact, access: [local_write, remote_write, remote_read]}
      - modify_qp: {qp_access_flags: [remote_read]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR, only: iwarp}
      - expect_async: {event: QP_REQ_ERR, only: [roce, ib]}
      - expect_memory: {local: buf, data: intact}
  client:
    steps:
      - connect: {to: server}
      - read: {remote: server.buf, size: 6}
      - expect_send_wc: {data: intact}
      - write: {remote: server.buf, data: spoilt}
      - expect_qp: {terminate_received: 1/1/00, only: iwarp}
      - expect_send_wc: {status: REM_INV_REQ_ERR, only: [roce, ib]}
