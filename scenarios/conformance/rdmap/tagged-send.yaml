qpsim: 1
name: A Send with a tagged header is refused
covers: [RDMAP-1, 0/2/06]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_memory: {local: buf, zeros: 64}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {opcode: 3, tagged: true, remote: server.buf, data: hello}
      - expect_packet: {op: terminate, cause: 0/2/06, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
