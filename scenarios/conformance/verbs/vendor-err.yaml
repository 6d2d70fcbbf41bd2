qpsim: 1
name: A failed completion has the vendor's code that its profile gives
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8}
      - recv
      - accept
      - expect_recv_wc: {status: WR_FLUSH_ERR, vendor_err: 0}
  client:
    profile: mlx5
    steps:
      - connect: server
      - write: {remote: server.buf, size: 8, count: 2}
      - expect_send_wc: {status: REM_ACCESS_ERR, vendor_err: 0x88}
      - expect_send_wc: {status: WR_FLUSH_ERR, vendor_err: 0xF9}
