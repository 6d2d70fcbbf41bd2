qpsim: 1
name: A Send on queue 1 is refused
covers: [RDMAP-1, 0/2/06]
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
      - emit: {op: send, qn: 1, data: hello}
      - expect_packet: {op: terminate, cause: 0/2/06, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
