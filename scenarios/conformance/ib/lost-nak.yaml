qpsim: 1
name: When the one NAK is lost, the timer resends from the oldest unacknowledged PSN
transport: [roce, ib]
covers: [REQ-6, RSP-1]
faults:
  - drop: {op: send, nth: 2}
  - drop: {op: nak}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 1000}
      - expect_send_wc
  server:
    steps:
      - recv: {count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 1000}
      - expect_quiet: {for: 1s}
expect:
  wire:
    - {op: nak, count: 1}
    - {op: send, psn: 0, count: 2}
