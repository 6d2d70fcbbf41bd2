qpsim: 1
name: A Send that is longer than its receive fails both sides
covers: [VB-18]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 4}
      - accept
      - expect_recv_wc: {status: LOC_LEN_ERR}
      - expect_qp: {state: ERR}
  client:
    steps:
      - connect: {to: server}
      - send: {size: 5}
      - expect_send_wc: {status: REM_INV_REQ_ERR, only: [roce, ib]}
      - expect_qp: {state: ERR}
