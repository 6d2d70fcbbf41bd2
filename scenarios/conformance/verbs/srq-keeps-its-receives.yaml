qpsim: 1
name: A QP that enters ERR leaves its SRQ's receives for the others
covers: [VB-48]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - create_srq: {name: shared}
      - create_qp: {name: a, srq: shared}
      - create_qp: {name: b, srq: shared}
      - recv: {srq: shared, size: 64}
      - modify_qp: {qp: a, state: ERR}
      - expect_async: {qp: a, event: QP_LAST_WQE_REACHED}
      - accept: {qp: b}
      - expect_recv_wc: {srq: shared, wr_id: 1, data: hello}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
