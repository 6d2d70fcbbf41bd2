qpsim: 1
name: A Write with Immediate and a bad rkey fails the receive that it took
covers: [VB-30]
transport: [roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 8, count: 2}
      - accept
      - expect_recv_wc: {wr_id: 1, status: [LOC_ACCESS_ERR, LOC_PROT_ERR]}
      - expect_recv_wc: {wr_id: 2, status: WR_FLUSH_ERR}
  client:
    steps:
      - connect: {to: server}
      - write: {rkey: 0x1234, size: 8, imm: 7}
      - expect_send_wc: {status: REM_ACCESS_ERR}
