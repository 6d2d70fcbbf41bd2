qpsim: 1
name: The result of a Read or an atomic needs local_write, and a source needs nothing
covers: [VB-16]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write, remote_read, remote_atomic]}
      - create_qp: {name: b}
      - recv: {size: 8}
      - pair: client.qp
      - pair: {qp: b, with: client.b}
      - expect_recv_wc: {data: constant}
  client:
    steps:
      - reg_mr: {name: fixed, data: constant, access: []}
      - create_qp: {name: b}
      - pair: server.qp
      - pair: {qp: b, with: server.b}
      - send: {local: fixed}
      - write: {remote: server.buf, local: fixed, size: 4}
      - expect_send_wc: {count: 2}
      - read: {remote: server.buf, local: fixed}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - fetch_add: {qp: b, remote: server.buf, local: fixed, add: 1}
      - expect_send_wc: {qp: b, status: LOC_PROT_ERR}
      - expect_memory: {local: fixed, data: constant}
