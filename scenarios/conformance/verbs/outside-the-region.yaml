qpsim: 1
name: An access that crosses either end of a region, or lacks its right, is refused
covers: [VB-20]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8KiB, access: [local_write, remote_write, remote_read]}
      - create_qp: {name: b}
      - create_qp: {name: c}
      - accept
      - accept: {qp: b}
      - accept: {qp: c}
      - expect_async: {event: QP_ACCESS_ERR, count: 3}
      - expect_memory: {local: buf, zeros: 8KiB}
  client:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - connect: {to: server}
      - connect: {qp: b, to: server}
      - connect: {qp: c, to: server}
      - write: {remote: server.buf+1, size: 8KiB}
      - read: {qp: b, remote: server.buf-1, size: 8}
      - fetch_add: {qp: c, remote: server.buf, add: 1}
      - expect_send_wc: {status: REM_ACCESS_ERR, count: 3}
