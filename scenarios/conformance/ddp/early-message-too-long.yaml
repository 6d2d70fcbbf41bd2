qpsim: 1
name: A Send that skips ahead and overflows its buffer does not fail the receive of another
covers: [DDP-14]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - recv: {size: 4}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {wr_id: 1, status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, msn: 2, size: 5}
      - expect_packet: {op: terminate, cause: 1/2/05}
      - tcp_close
