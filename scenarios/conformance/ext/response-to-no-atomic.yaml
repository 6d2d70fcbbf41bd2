qpsim: 1
name: An Atomic Response that nobody asked for finds no buffer
covers: [EXT-5, 1/2/02]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: atomic_response}
      - expect_packet: {op: terminate, cause: 1/2/02, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
