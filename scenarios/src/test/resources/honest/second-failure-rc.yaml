# Must fail: the QP recovers and fails again, and nobody looks.
qpsim: 1
transport: roce
hosts:
  server:
    steps:
      - pair: {with: client.qp}
      - await: again
      - modify_qp: {state: RESET}
      - pair: {with: client.qp}
  client:
    steps:
      - reg_mr: {name: m, size: 64}
      - pair: {with: server.qp}
      - send: {local: m, size: 8, lkey: 77}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - modify_qp: {state: RESET}
      - signal: again
      - sleep: 1us
      - pair: {with: server.qp}
      - send: {local: m, size: 8, lkey: 77}
      - sleep: 1ms
