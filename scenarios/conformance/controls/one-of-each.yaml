qpsim: 1
name: A client writes, reads, adds and sends, a few bytes each, and nothing goes wrong
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_write, remote_read, remote_atomic]}
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: done}
  client:
    steps:
      - connect: server
      - write: {remote: server.buf, data: text}
      - expect_send_wc
      - read: {remote: server.buf, size: 4}
      - expect_send_wc: {data: text}
      - fetch_add: {remote: server.buf+8, add: 1}
      - expect_send_wc: {value: 0}
      - send: {data: done}
      - expect_send_wc
