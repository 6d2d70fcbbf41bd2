qpsim: 1
name: A Read whose offset wraps 64 bits is refused
covers: [RDMAP-6, 0/1/04]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [remote_read]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_request, remote: server.buf, size: 8, tagged_offset: 0xFFFFFFFFFFFFFFFC}
      - expect_packet: {op: terminate, cause: 0/1/04, hdrct: MDR}
      - expect_packet: {op: fin}
      - tcp_close
