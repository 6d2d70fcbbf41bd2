qpsim: 1
name: Immediate Data behind a Write is delivered once the Write is in memory
covers: [EXT-7, VB-29]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 3000, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {opcode: RECV_RDMA_WITH_IMM, imm: 7, byte_len: 3000}
      - expect_memory: {local: buf, pattern: 3000}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, size: 3000, imm: 7}
      - expect_send_wc: {opcode: RDMA_WRITE}
      - expect_quiet: {for: 1ms}
expect:
  wire:
    - {op: write, last: true}
    - {opcode: 8, qn: 0, msn: 1, size: 8}
