qpsim: 1
name: A Read of a region that allows only Writes is refused
covers: [RDMAP-6, 0/1/02]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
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
      - expect_packet: {op: terminate, cause: 0/1/02, hdrct: MDR}
      - expect_packet: {op: fin}
      - tcp_close
