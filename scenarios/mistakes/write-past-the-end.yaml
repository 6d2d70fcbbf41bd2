qpsim: 1
name: A Write runs past the end of its region
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_write]}
      - listen
      - accept
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - write: {remote: server.buf+4090, size: 16}
      - expect_send_wc: {status: SUCCESS}
      - expect_recv_wc: {status: SUCCESS}
