qpsim: 1
name: With timeout 0 nothing is ever sent again
transport: [roce, ib]
covers: [REQ-6]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, timeout: 0, retry_cnt: 0}
      - send: {data: hello}
      - expect_send_wc
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: send
      - expect_quiet: {for: 20min}
      - emit: ack
expect:
  wire:
    - {op: send, count: 1}
