qpsim: 1
name: XRC Reads and atomics use eight opcodes, and only a Middle response lacks an AETH
transport: [roce, ib]
covers: [PKT-1, PKT-3, XRC-1, RSP-11]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp, path_mtu: 256}
      - read: {srq: server.pool, remote: server.buf, size: 600}
      - read: {srq: server.pool, remote: server.buf, size: 8}
      - expect_send_wc: {pattern: 600}
      - expect_send_wc: {pattern: 8}
      - cmp_swap: {srq: server.pool, remote: server.buf, compare: 0x0706050403020100, swap: 40}
      - fetch_add: {srq: server.pool, remote: server.buf, add: 2}
      - cmp_swap: {srq: server.pool, remote: server.buf, compare: 40, swap: 0}
      - fetch_add: {srq: server.pool, remote: server.buf, add: 0}
      - expect_send_wc: {value: 0x0706050403020100}
      - expect_send_wc: {value: 40}
      - expect_send_wc: {value: 42, count: 2}
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: pool, xrcd: job}
      - create_qp: {type: xrc_recv, xrcd: job}
      - reg_mr: {name: buf, pattern: 600, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: client.qp, path_mtu: 256}
expect:
  wire:
    - {opcode: 0xAC, dma_length: 600}
    - {opcode: 0xAD, size: 256, syndrome: 0x1F}
    - {opcode: 0xAE, size: 256}
    - {opcode: 0xAF, size: 88, msn: 1}
    - {opcode: 0xB0, size: 8, msn: 2}
    - {opcode: 0xB3, compare: 0x0706050403020100, swap: 40, size: 0}
    - {opcode: 0xB4, add: 2, size: 0}
    - {opcode: 0xB2, value: 40, msn: 4, size: 0}
    - {opcode: 0xAE, msn: [0, 1], count: 0}
    - {from: client, xrc_srq: 1, count: 6}
    - {from: server, xrc_srq: 1, count: 0}
