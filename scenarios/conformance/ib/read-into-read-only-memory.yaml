qpsim: 1
name: A Read whose sink cannot be written fails with LOC_PROT_ERR and places nothing
transport: [roce, ib]
covers: [REQ-14]
hosts:
  client:
    steps:
      - reg_mr: {name: sink, size: 16, access: []}
      - pair: {with: server.qp}
      - read: {remote: server.buf, local: sink}
      - expect_send_wc: LOC_PROT_ERR
      - expect_memory: {local: sink, zeros: 16}
      - expect_qp: ERR
  server:
    steps:
      - reg_mr: {name: buf, pattern: 16, access: [remote_read]}
      - pair: {with: client.qp}
