# Must fail: the QP recovers and fails again, and nobody looks.
qpsim: 1
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {name: qp, type: ud}
      - pair: {}
  client:
    steps:
      - create_qp: {name: qp, type: ud}
      - reg_mr: {name: b, size: 64}
      - pair: {with: server.qp}
      - send: {local: b, size: 8, lkey: 77}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - modify_qp: {state: RTS}
      - send: {local: b, size: 8, lkey: 77}
      - sleep: 1ms
