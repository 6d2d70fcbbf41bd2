qpsim: 1
name: RC Reads and atomics use eight opcodes, and only a Middle response lacks an AETH
transport: [roce, ib]
covers: [PKT-1, PKT-3]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - read: {remote: server.buf, size: 600}
      - read: {remote: server.buf, size: 8}
      - expect_send_wc: {pattern: 600}
      - expect_send_wc: {pattern: 8}
      - cmp_swap: {remote: server.buf, compare: 0x0706050403020100, swap: 40}
      - fetch_add: {remote: server.buf, add: 2}
      - cmp_swap: {remote: server.buf, compare: 40, swap: 0}
      - fetch_add: {remote: server.buf, add: 0}
      - expect_send_wc: {value: 0x0706050403020100}
      - expect_send_wc: {value: 40}
      - expect_send_wc: {value: 42, count: 2}
  server:
    steps:
      - reg_mr: {name: buf, pattern: 600, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: client.qp, path_mtu: 256}
expect:
  wire:
    - {opcode: 0x0C, dma_length: 600}
    - {opcode: 0x0D, size: 256}
    - {opcode: 0x0E, size: 256}
    - {opcode: 0x0F, size: 88, msn: 1}
    - {opcode: 0x10, size: 8, msn: 2}
    - {opcode: 0x13, compare: 0x0706050403020100, swap: 40, size: 0}
    - {opcode: 0x14, add: 2, size: 0}
    - {opcode: 0x12, value: 40, msn: 4, size: 0}
    - {opcode: 0x0E, msn: [0, 1], count: 0}
