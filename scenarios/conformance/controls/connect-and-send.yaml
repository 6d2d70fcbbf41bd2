qpsim: 1
name: A client connects and sends one message
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - connect: server
      - send: {data: hello}
      - expect_send_wc
