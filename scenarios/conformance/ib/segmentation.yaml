qpsim: 1
name: A message of exactly one or two path MTUs has no empty Last, and one more byte gets its own
transport: [roce, ib]
covers: [PKT-3]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 0}
      - send: {size: 256}
      - send: {size: 257}
      - send: {size: 512}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - recv: {count: 4}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {byte_len: 0}
      - expect_recv_wc: {pattern: 256}
      - expect_recv_wc: {pattern: 257}
      - expect_recv_wc: {pattern: 512}
expect:
  wire:
    - {opcode: 0x04, size: 0}
    - {opcode: 0x04, size: 256}
    - {opcode: 0x00, size: 256}
    - {opcode: 0x02, size: 1}
    - {opcode: 0x00, size: 256}
    - {opcode: 0x02, size: 256}
    - {op: send, count: 6}
