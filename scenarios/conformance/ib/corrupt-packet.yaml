qpsim: 1
name: A flipped bit fails the ICRC, and the packet is recovered like a lost one
transport: [roce, ib]
covers: [PKT-5, PKT-4, REQ-3, RSP-1]
faults:
  - corrupt: {op: send, nth: 2}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 600}
      - expect_send_wc: {within: 1ms}
  server:
    steps:
      - recv
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 600}
expect:
  wire:
    - {op: nak, syndrome: 0x60, psn: 1, count: 1}
  metrics:
    qpsim.drops{reason=bad_frame}: 1
