qpsim: 1
name: A Send arrives, and no receive is ever posted
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - accept
      - expect_recv_wc: {data: hello, within: 5s}
  client:
    steps:
      - connect: server
      - send: {data: hello}
