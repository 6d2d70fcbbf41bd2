qpsim: 1
name: A Read Request without the last flag is refused
covers: [DDP-2, 1/0/00]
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
      - emit: {op: read_request, size: 0, last: false}
      - expect_packet: {op: terminate, cause: 1/0/00, hdrct: none}
      - expect_packet: {op: fin}
      - tcp_close
