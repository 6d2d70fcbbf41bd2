qpsim: 1
name: Destroying a connected QP resets its peer
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - destroy_qp
expect:
  metrics:
    qpsim.tids{kind=hwtid}: 0
