qpsim: 1
name: A Read of a window of another QP is refused
covers: [RDMAP-6, RDMAP-13, 0/1/03]
hosts:
  server:
    steps:
      - reg_mr: {name: region, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: buf}
      - create_qp: {name: other}
      - bind_mw: {name: buf, local: region, qp: other}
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
