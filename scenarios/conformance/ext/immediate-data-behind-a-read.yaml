qpsim: 1
name: Immediate Data stands for a Write with Immediate only right behind the Write
covers: [EXT-7]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_write, remote_read]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {opcode: RECV, imm: 7, byte_len: 8}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, size: 16}
      - read: {remote: server.buf, size: 16}
      - send: {imm: 7}
