qpsim: 1
name: A Read sees the Write before it, and the target's application hears of neither
covers: [RDMAP-4, RDMAP-8]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 3000, access: [local_write, remote_write, remote_read]}
      - listen
      - recv: {size: 64}
      - accept
      - await: read
      - expect_quiet: {for: 1ms}
      - expect_memory: {local: buf, pattern: 3000}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, size: 3000}
      - read: {remote: server.buf, size: 3000}
      - expect_send_wc: {opcode: RDMA_WRITE}
      - expect_send_wc: {opcode: RDMA_READ, pattern: 3000}
      - signal: read
