qpsim: 1
name: A Read of a region of another protection domain is refused
covers: [RDMAP-6, RDMAP-13, 0/1/03]
hosts:
  server:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [remote_read]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_request, remote: server.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: MDR}
      - expect_packet: {op: fin}
      - tcp_close
