qpsim: 1
name: PadCnt fills a payload to a multiple of four, and the receiver takes it off
transport: [roce, ib]
covers: [PKT-2]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - send: {size: 1}
      - send: {size: 2}
      - send: {size: 3}
      - send: {size: 4}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - recv: {count: 4}
      - pair: {with: client.qp}
      - expect_recv_wc: {pattern: 1}
      - expect_recv_wc: {pattern: 2}
      - expect_recv_wc: {pattern: 3}
      - expect_recv_wc: {pattern: 4}
expect:
  wire:
    - {op: send, size: 1, pad: 3}
    - {op: send, size: 2, pad: 2}
    - {op: send, size: 3, pad: 1}
    - {op: send, size: 4, pad: 0}
