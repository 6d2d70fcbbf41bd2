qpsim: 1
name: An adapter that fails flushes its QPs, takes no more connections, and leaves its peer to time out
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
      - await: connected
      - inject: {device_fatal: {host: server}}
      - expect_async: DEVICE_FATAL
      - expect_recv_wc: WR_FLUSH_ERR
      - create_qp: {name: second, errno: EIO}
      - signal: failed
  client:
    steps:
      - connect: server
      - signal: connected
      - await: failed
      - send: {size: 8}
      - expect_send_wc: {status: RETRY_EXC_ERR, only: [roce, ib]}
      - expect_qp: ERR
