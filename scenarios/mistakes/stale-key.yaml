qpsim: 1
name: A Read uses the key of a deregistered region
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_read]}
      - dereg_mr: {name: buf}
      - listen
      - accept
  client:
    steps:
      - connect: {to: server}
      - read: {remote: server.buf, size: 16}
      - expect_send_wc: {status: SUCCESS}
