qpsim: 1
name: An atomic's alignment is checked before its key
covers: [VB-32]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_atomic]}
      - accept
  client:
    steps:
      - connect: {to: server}
      - cmp_swap: {remote: server.buf+1, rkey: 0x1234, compare: 0, swap: 1}
      - expect_send_wc: {status: REM_INV_REQ_ERR}
