qpsim: 1
name: A Send is longer than the receive
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 4}
      - accept
      - expect_recv_wc: {status: SUCCESS}
  client:
    steps:
      - connect: {to: server}
      - send: {size: 64}
