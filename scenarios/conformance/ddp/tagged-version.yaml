qpsim: 1
name: A tagged segment of DDP version 0 is refused, even an empty one
covers: [DDP-1, 1/1/04]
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
      - emit: {op: write, ddp_version: 0}
      - expect_packet: {op: terminate, cause: 1/1/04, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
