qpsim: 1
name: A raw peer sends on a queue that does not exist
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
      - emit: {op: mpa_request, pieces: 7}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, qn: 9, data: hello}
      - expect_packet: {op: terminate, cause: 1/2/01}
      - expect_packet: {op: fin}
      - tcp_close
