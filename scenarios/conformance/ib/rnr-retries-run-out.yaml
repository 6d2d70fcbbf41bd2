qpsim: 1
name: With rnr_retry 2 the third RNR NAK is fatal, and only to the sender
transport: [roce, ib]
covers: [REQ-9, RSP-7]
hosts:
  client:
    steps:
      - pair: {with: server.qp, rnr_retry: 2}
      - send
      - expect_send_wc: RNR_RETRY_EXC_ERR
      - expect_qp: ERR
      - signal: failed
  server:
    steps:
      - pair: {with: client.qp}
      - await: failed
      - expect_quiet: {for: 1s}
      - expect_qp: RTS
expect:
  wire:
    - {op: send, count: 3}
    - {op: rnr_nak, count: 3}
