qpsim: 1
name: A rejection gives its reason and private data, and takes the QP to ERR
covers: [VB-58]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reject: {private_data: busy}
      - reject
  client:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - recv: {size: 8}
      - connect: {to: server, expect: {event: REJECTED, status: 28, private_data: busy}}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR}
      - connect: {qp: b, to: server, port: 9, expect: {event: REJECTED, status: 8}}
      - expect_qp: {qp: b, state: ERR}
      - connect: {qp: c, to: server, errno: ECONNREFUSED}
