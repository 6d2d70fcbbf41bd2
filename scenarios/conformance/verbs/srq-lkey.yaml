qpsim: 1
name: A receive in an SRQ needs an lkey of the SRQ's PD, not of the QP's
covers: [VB-46]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: of_srq, size: 8, pd: other}
      - reg_mr: {name: of_qp, size: 8}
      - create_srq: {name: shared, pd: other}
      - create_qp: {srq: shared}
      - recv: {size: 8, errno: EINVAL}
      - recv: {srq: shared, local: of_srq}
      - recv: {srq: shared, local: of_qp}
      - accept
      - expect_recv_wc: {data: hello}
      - expect_recv_wc: {status: LOC_PROT_ERR}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello, count: 2}
