qpsim: 1
name: With timeout 10 a resend comes after 4.19 ms and before four times that
transport: [roce, ib]
covers: [REQ-6]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, timeout: 10}
      - send: {data: hello}
      - expect_send_wc
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {op: send, psn: 0}
      - expect_quiet: {for: 4190us}
      - expect_packet: {op: send, psn: 0, within: 12587us}
      - emit: ack
expect:
  wire:
    - {op: send, count: 2}
