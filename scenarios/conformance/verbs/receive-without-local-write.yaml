qpsim: 1
name: A receive in a region without local_write fails when a Send arrives
covers: [VB-17]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: []}
      - listen
      - recv: {local: buf}
      - accept
      - expect_recv_wc: {status: LOC_PROT_ERR}
      - expect_memory: {local: buf, zeros: 8}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
      - expect_qp: {terminate_received: 0/0/00, only: iwarp}
      - expect_send_wc: {status: REM_OP_ERR, only: [roce, ib]}
      - expect_qp: {state: ERR}
