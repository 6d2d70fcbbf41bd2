qpsim: 1
name: A Write to a window of another QP is refused
covers: [DDP-15, RDMAP-13, VB-35, 1/1/02]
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
      - expect_memory: {local: region, zeros: 64}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: write, remote: server.buf, size: 8}
      - expect_packet: {op: terminate, cause: 1/1/02, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
