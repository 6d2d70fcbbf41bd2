qpsim: 1
name: A Write with a bad rkey fails both sides, though on iWARP it has succeeded by then
covers: [VB-19, VB-65]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_qp: {state: ERR}
      - expect_memory: {local: buf, zeros: 8}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, rkey: 0x1234, size: 8}
      - expect_send_wc: {status: REM_ACCESS_ERR, only: [roce, ib]}
      - expect_send_wc: {status: SUCCESS, only: iwarp}
      - expect_qp: {state: ERR}
