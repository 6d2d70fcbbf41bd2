qpsim: 1
name: A Write with Immediate needs its receive only at the last packet, and resumes there
transport: [roce, ib]
covers: [RSP-7, RSP-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - write: {remote: server.buf, size: 600, imm: 7}
      - expect_send_wc
  server:
    steps:
      - reg_mr: {name: buf, size: 600, access: [local_write, remote_write]}
      - pair: {with: client.qp, path_mtu: 256}
      - sleep: 100us
      - recv: {size: 0}
      - expect_recv_wc: {opcode: RECV_RDMA_WITH_IMM, imm: 7, byte_len: 600}
      - expect_memory: {local: buf, pattern: 600}
expect:
  wire:
    - {op: rnr_nak, psn: 2, count: 1}
    - {op: write, psn: [0, 1], count: 2}
    - {op: write, psn: 2, count: 2}
