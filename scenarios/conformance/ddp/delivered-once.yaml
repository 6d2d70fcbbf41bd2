qpsim: 1
name: A Send that repeats an MSN is refused, not delivered again
covers: [DDP-9, DDP-13, 1/2/03]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: once}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, msn: 1, data: once, count: 2}
      - expect_packet: {op: terminate, cause: 1/2/03, hdrct: MD}
      - tcp_close
