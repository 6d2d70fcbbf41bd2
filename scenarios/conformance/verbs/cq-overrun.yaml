qpsim: 1
name: A CQ overrun raises CQ_ERR and fails every QP of that CQ, connected or not
covers: [VB-9]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_qp: {terminate_received: 0/0/00, only: iwarp}
  client:
    steps:
      - create_cq: {name: tiny, depth: 1}
      - create_qp: {send_cq: tiny}
      - create_qp: {name: idle, recv_cq: tiny}
      - connect: {to: server}
      - write: {rkey: 0x100, count: 2}
      - expect_async: {event: CQ_ERR}
      - expect_async: {event: QP_FATAL, count: 2}
      - expect_qp: {state: ERR}
      - expect_qp: {qp: idle, state: ERR}
