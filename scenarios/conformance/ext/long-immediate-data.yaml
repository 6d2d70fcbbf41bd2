qpsim: 1
name: Immediate Data of 9 bytes is refused, though the buffer has room
covers: [EXT-8, 0/2/07]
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
      - emit: {op: immediate, size: 9}
      - expect_packet: {op: terminate, cause: 0/2/07, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
