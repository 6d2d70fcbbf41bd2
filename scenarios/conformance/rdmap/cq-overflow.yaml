qpsim: 1
name: A CQ that overflows takes its own QP down and spares the other
covers: [RDMAP-17, VB-9, 0/0/00]
hosts:
  server:
    steps:
      - create_cq: {name: tiny, depth: 2}
      - create_qp: {name: small, recv_cq: tiny}
      - recv: {qp: small, size: 64, count: 3}
      - listen
      - recv: {size: 64}
      - accept
      - accept: {qp: small}
      - expect_async: {event: CQ_ERR}
      - expect_async: {event: QP_FATAL, qp: small}
      - expect_recv_wc: {data: unharmed}
  client:
    steps:
      - create_qp: {name: small}
      - connect: {to: server}
      - connect: {qp: small, to: server}
      - send: {qp: small, data: flood, count: 3}
      - expect_qp: {qp: small, state: ERR, terminate_received: 0/0/00}
      - send: {data: unharmed}
