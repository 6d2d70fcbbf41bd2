# Must pass: both completions are read after the second failure.
qpsim: 1
transport: roce
hosts:
  server:
    steps:
      - create_qp: {name: qp, type: uc}
      - pair: {with: client.qp}
  client:
    steps:
      - create_qp: {name: qp, type: uc}
      - reg_mr: {name: b, size: 64}
      - pair: {with: server.qp}
      - send: {local: b, size: 8, lkey: 77}
      - sleep: 1ms
      - modify_qp: {state: RTS}
      - send: {local: b, size: 8, lkey: 77}
      - sleep: 1ms
      - expect_send_wc: {status: LOC_PROT_ERR}
      - expect_send_wc: {status: LOC_PROT_ERR}
