qpsim: 1
name: UC Sends use six opcodes, with the immediate on the last packet
transport: [roce, ib]
covers: [PKT-1, PKT-3]
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 600}
      - send: {size: 300, imm: 1}
      - send: {size: 8}
      - send: {size: 9, imm: 2}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - create_qp: {type: uc}
      - recv: {count: 4}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 600, imm: none}
      - expect_recv_wc: {pattern: 300, imm: 1}
      - expect_recv_wc: {pattern: 8, imm: none}
      - expect_recv_wc: {pattern: 9, imm: 2}
expect:
  wire:
    - {opcode: 0x20, size: 256}
    - {opcode: 0x21, size: 256}
    - {opcode: 0x22, size: 88}
    - {opcode: 0x23, size: 44, imm: 1}
    - {opcode: 0x24, size: 8}
    - {opcode: 0x25, size: 9, imm: 2}
