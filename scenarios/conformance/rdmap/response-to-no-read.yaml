qpsim: 1
name: A Read Response that nobody asked for is not placed
covers: [RDMAP-3, 0/2/06]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_memory: {local: buf, zeros: 64}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_response, remote: server.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/2/06, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
