qpsim: 1
name: The side that accepted sends first
transport: iwarp
hosts:
  server:
    steps:
      - accept
      - send: {data: welcome}
  client:
    steps:
      - recv
      - connect: server
      - expect_recv_wc: {data: welcome}
