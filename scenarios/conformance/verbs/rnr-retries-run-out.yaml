qpsim: 1
name: Without a receive a Send is resent rnr_retry times, and the peer is unharmed
covers: [VB-42]
transport: [roce, ib]
hosts:
  server:
    steps:
      - pair: client.qp
      - await: failed
      - expect_quiet: {for: 1ms}
      - expect_qp: {state: RTS}
  client:
    steps:
      - pair: {with: server.qp, rnr_retry: 2}
      - send: {data: hello}
      - expect_send_wc: {status: RNR_RETRY_EXC_ERR}
      - expect_qp: {state: ERR}
      - signal: failed
expect:
  wire:
    - {op: send, count: 3}
    - {op: rnr_nak, count: 3}
