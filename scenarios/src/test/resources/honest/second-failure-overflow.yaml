# Must fail: the QP recovers and fails again, and nobody looks.
qpsim: 1
transport: roce
hosts:
  server:
    steps:
      - create_qp: {name: qp, type: ud}
      - pair: {}
  client:
    steps:
      - create_cq: {name: c, depth: 1}
      - create_qp: {name: qp, type: ud, send_cq: c}
      - reg_mr: {name: b, size: 64}
      - pair: {with: server.qp}
      - send: {local: b, size: 8, lkey: 77}
      - expect_send_wc: {cq: c, status: LOC_PROT_ERR}
      - modify_qp: {state: RTS}
      - send: {size: 8, count: 4}
      - sleep: 1ms
