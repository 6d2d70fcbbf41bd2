qpsim: 1
name: A bad lkey, or one of another PD, fails the sender and leaves its peer in RTS
covers: [VB-15]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {name: b}
      - pair: client.qp
      - pair: {qp: b, with: client.b}
      - expect_quiet: {for: 1ms}
      - expect_qp: {state: RTS}
      - expect_qp: {qp: b, state: RTS}
  client:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: foreign, size: 8, pd: other}
      - create_qp: {name: b}
      - pair: server.qp
      - pair: {qp: b, with: server.b}
      - send: {size: 8, lkey: 0x1234}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - send: {qp: b, local: foreign}
      - expect_send_wc: {qp: b, status: LOC_PROT_ERR}
      - expect_qp: {state: ERR}
      - expect_qp: {qp: b, state: ERR}
expect:
  wire:
    - {op: send, count: 0}
