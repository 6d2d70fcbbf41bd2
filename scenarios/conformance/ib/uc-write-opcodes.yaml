qpsim: 1
name: UC Writes use six opcodes, with the whole length on the first packet
transport: [roce, ib]
covers: [PKT-1, PKT-3]
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - write: {remote: server.buf, size: 600}
      - write: {remote: server.buf+600, size: 300, imm: 1}
      - write: {remote: server.buf+900, data: only}
      - write: {remote: server.buf+904, data: " one", imm: 2}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - create_qp: {type: uc}
      - reg_mr: {name: buf, size: 1KiB, access: [local_write, remote_write]}
      - recv: {count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {byte_len: 300, imm: 1}
      - expect_recv_wc: {byte_len: 4, imm: 2}
      - expect_memory: {local: buf, pattern: 600}
      - expect_memory: {local: buf+600, pattern: 300}
      - expect_memory: {local: buf+900, data: only one}
expect:
  wire:
    - {opcode: 0x26, size: 256, dma_length: 600}
    - {opcode: 0x27, size: 256}
    - {opcode: 0x28, size: 88}
    - {opcode: 0x29, size: 44, imm: 1}
    - {opcode: 0x2A, size: 4, dma_length: 4}
    - {opcode: 0x2B, size: 4, dma_length: 4, imm: 2}
