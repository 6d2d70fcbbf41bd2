qpsim: 1
name: An adapter that is unplugged tells each connection, and completes nothing more
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
      - await: connected
      - inject: {device_removal: {host: server}}
      - expect_cm: {event: DEVICE_REMOVAL}
      - expect_async: DEVICE_FATAL
      - sleep: 1s
      - poll_cq: {found: 0}
      - destroy_qp
  client:
    steps:
      - connect: server
      - signal: connected
      - expect_cm: {event: DISCONNECTED}
