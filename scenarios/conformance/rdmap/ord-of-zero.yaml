qpsim: 1
name: With an ORD of 0 a Read fails locally
covers: [RDMAP-9]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_qp: {terminate_received: 0/0/00}
  client:
    steps:
      - connect: {to: server, ord: 0}
      - read: {rkey: 0x100, size: 8}
      - expect_send_wc: {status: LOC_QP_OP_ERR}
expect:
  wire:
    - {op: read_request, count: 0}
