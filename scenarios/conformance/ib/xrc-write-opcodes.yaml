qpsim: 1
name: XRC Writes use six opcodes, with the whole length on the first packet
transport: [roce, ib]
covers: [PKT-1, PKT-3, XRC-1]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp, path_mtu: 256}
      - write: {srq: server.pool, remote: server.buf, size: 600}
      - write: {srq: server.pool, remote: server.buf+600, size: 300, imm: 1}
      - write: {srq: server.pool, remote: server.buf+900, data: only}
      - write: {srq: server.pool, remote: server.buf+904, data: " one", imm: 2}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: pool, xrcd: job}
      - create_qp: {type: xrc_recv, xrcd: job}
      - reg_mr: {name: buf, size: 1KiB, access: [local_write, remote_write]}
      - recv: {srq: pool, count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {srq: pool, byte_len: 300, imm: 1}
      - expect_recv_wc: {srq: pool, byte_len: 4, imm: 2}
      - expect_memory: {local: buf, pattern: 600}
      - expect_memory: {local: buf+600, pattern: 300}
      - expect_memory: {local: buf+900, data: only one}
expect:
  wire:
    - {opcode: 0xA6, size: 256, dma_length: 600}
    - {opcode: 0xA7, size: 256}
    - {opcode: 0xA8, size: 88}
    - {opcode: 0xA9, size: 44, imm: 1}
    - {opcode: 0xAA, size: 4, dma_length: 4}
    - {opcode: 0xAB, size: 4, dma_length: 4, imm: 2}
    - {from: client, xrc_srq: 1, count: 7}
    - {from: server, xrc_srq: 1, count: 0}
