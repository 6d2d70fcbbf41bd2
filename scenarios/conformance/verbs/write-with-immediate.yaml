qpsim: 1
name: A Write with Immediate uses a receive but not its buffer
covers: [VB-29]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: target, size: 5000, access: [local_write, remote_write]}
      - reg_mr: {name: inbox, size: 8}
      - recv: {local: inbox}
      - accept
      - expect_recv_wc: {wr_id: 1, opcode: RECV_RDMA_WITH_IMM, imm: 7, byte_len: 5000}
      - expect_memory: {local: target, pattern: 5000}
      - expect_memory: {local: inbox, zeros: 8}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.target, size: 5000, imm: 7}
      - expect_send_wc: {opcode: RDMA_WRITE}
