qpsim: 1
name: XRC Sends use six opcodes, with the immediate on the last packet
transport: [roce, ib]
covers: [PKT-1, PKT-3, XRC-1, RSP-11]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {srq: server.pool, size: 600}
      - send: {srq: server.pool, size: 300, imm: 1}
      - send: {srq: server.pool, size: 8}
      - send: {srq: server.pool, size: 9, imm: 2}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: pool, xrcd: job}
      - create_qp: {type: xrc_recv, xrcd: job}
      - recv: {srq: pool, count: 4}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {srq: pool, pattern: 600, imm: none}
      - expect_recv_wc: {srq: pool, pattern: 300, imm: 1}
      - expect_recv_wc: {srq: pool, pattern: 8, imm: none}
      - expect_recv_wc: {srq: pool, pattern: 9, imm: 2}
expect:
  wire:
    - {opcode: 0xA0, size: 256}
    - {opcode: 0xA1, size: 256}
    - {opcode: 0xA2, size: 88}
    - {opcode: 0xA3, size: 44, imm: 1}
    - {opcode: 0xA4, size: 8}
    - {opcode: 0xA5, size: 9, imm: 2}
    - {opcode: 0xB1, psn: 6, msn: 4, size: 0, syndrome: 0x1F}
    - {from: client, xrc_srq: 1, count: 7}
    - {from: server, xrc_srq: 1, count: 0}
