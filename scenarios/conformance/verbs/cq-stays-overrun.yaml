qpsim: 1
name: A CQ that has overrun stays unusable, and fails a QP that comes to it later
covers: [VB-9]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 8}
      - accept
  client:
    steps:
      - create_cq: {name: tiny, depth: 1}
      - create_qp: {name: first, recv_cq: tiny}
      - recv: {qp: first, size: 8, count: 2}
      - modify_qp: {qp: first, state: ERR}
      - expect_async: {event: CQ_ERR}
      - create_qp: {send_cq: tiny}
      - connect: {to: server}
      - send: {data: hello}
      - expect_async: {qp: qp, event: QP_FATAL}
      - expect_qp: {state: ERR}
