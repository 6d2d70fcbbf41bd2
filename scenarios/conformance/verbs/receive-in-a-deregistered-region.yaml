qpsim: 1
name: A receive whose region has gone fails both sides when a Send arrives
covers: [VB-17]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8}
      - recv: {local: buf}
      - dereg_mr: {name: buf}
      - accept
      - expect_recv_wc: {status: LOC_PROT_ERR}
      - expect_qp: {state: ERR}
      - expect_memory: {local: buf, zeros: 8}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
      - expect_send_wc: {status: REM_OP_ERR, only: [roce, ib]}
      - expect_qp: {state: ERR}
