qpsim: 1
name: A Read of a region registered without remote_read
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [local_write]}
      - listen
      - accept
  client:
    steps:
      - connect: {to: server}
      - read: {remote: server.buf, size: 16}
      - expect_send_wc: {status: SUCCESS}
