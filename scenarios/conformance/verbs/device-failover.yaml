qpsim: 1
name: After a bond's failover a connection has ADDR_CHANGE, and goes on
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
      - inject: {device_failover: {host: server}}
      - expect_cm: {event: ADDR_CHANGE}
      - signal: moved
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - connect: server
      - await: moved
      - send: {data: hello}
      - expect_send_wc
