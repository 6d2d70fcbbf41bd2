qpsim: 1
name: A misaligned atomic fails both sides and leaves memory alone
covers: [VB-32]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_atomic]}
      - accept
      - expect_qp: {state: ERR}
      - expect_memory: {local: buf, zeros: 16}
  client:
    steps:
      - connect: {to: server}
      - fetch_add: {remote: server.buf+4, add: 1}
      - expect_send_wc: {status: REM_INV_REQ_ERR, only: [roce, ib]}
      - expect_qp: {state: ERR}
