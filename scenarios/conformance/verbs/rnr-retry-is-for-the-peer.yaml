qpsim: 1
name: The rnr_retry of an accept governs the peer's sends, 655 ms apart
covers: [VB-56]
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept: {rnr_retry: 1}
  client:
    steps:
      - connect: {to: server, rnr_retry: 8, errno: EINVAL}
      - connect: {to: server, retry_cnt: 8, errno: EINVAL}
      - connect: {to: server, rnr_retry: 5}
      - send: {data: hello}
      - expect_quiet: {for: 655ms}
      - expect_send_wc: {status: RNR_RETRY_EXC_ERR, within: 1ms}
expect:
  wire:
    - {op: send, count: 2}
