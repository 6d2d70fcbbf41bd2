qpsim: 1
name: A receive's buffer is deregistered while it is posted
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB}
      - recv: {local: buf, size: 4KiB}
      - dereg_mr: buf
      - accept
      - expect_recv_wc
  client:
    steps:
      - connect: server
      - send: {data: hello}
