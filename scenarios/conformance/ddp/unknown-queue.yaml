qpsim: 1
name: A segment for queue 4 is refused
covers: [DDP-12, 1/2/01]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, qn: 4, data: hello}
      - expect_packet: {op: terminate, cause: 1/2/01, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
