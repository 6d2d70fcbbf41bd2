qpsim: 1
name: Two QPs take receives from one SRQ, whose limit fires once when fewer remain
covers: [VB-46, VB-47]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - create_srq: {name: shared, limit: 2}
      - create_qp: {name: a, srq: shared}
      - create_qp: {name: b, srq: shared}
      - recv: {qp: a, size: 64, errno: EINVAL}
      - recv: {srq: shared, size: 64, count: 3}
      - listen
      - accept: {qp: a}
      - accept: {qp: b}
      - expect_recv_wc: {qp: b, wr_id: 1, data: leaves two}
      - modify_qp: {qp: b, state: ERR}
      - expect_async: {event: QP_LAST_WQE_REACHED} # so the limit has not fired yet
      - signal: waited
      - expect_async: {event: SRQ_LIMIT_REACHED}
      - expect_recv_wc: {qp: a, wr_id: 2}
      - expect_recv_wc: {qp: a, wr_id: 3}
      - modify_qp: {qp: a, state: ERR}
      - expect_async: {event: QP_LAST_WQE_REACHED} # nor does it fire twice
  client:
    steps:
      - create_qp: {name: b}
      - connect: {to: server}
      - connect: {qp: b, to: server}
      - send: {qp: b, data: leaves two}
      - await: waited
      - send: {data: more, count: 2}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET, count: 2, only: iwarp}
