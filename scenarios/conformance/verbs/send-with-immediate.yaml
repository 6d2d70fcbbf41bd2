qpsim: 1
name: A Send with Immediate completes as a receive that carries the value
covers: [VB-28]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 64, count: 3}
      - accept
      - expect_recv_wc: {opcode: RECV, imm: 0xcafef00d}
      - expect_recv_wc: {opcode: RECV, imm: none, data: plain}
      - expect_recv_wc: {opcode: RECV, imm: 0, data: both, only: [roce, ib]}
  client:
    steps:
      - connect: {to: server}
      - send: {imm: 0xcafef00d}
      - send: {data: plain}
      - send: {imm: 0, data: both, only: [roce, ib]}
      - send: {imm: 0x100000000, errno: EINVAL, only: [roce, ib]}
