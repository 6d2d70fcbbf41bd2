qpsim: 1
name: A client has more Reads outstanding than its server allows
transport: iwarp
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 1MiB, access: [remote_read]}
      - accept: {ird: 1}
  client:
    steps:
      - connect: {to: server, ord: 4}
      - read: {remote: server.buf, size: 64KiB, count: 4}
      - expect_send_wc: {count: 4}
