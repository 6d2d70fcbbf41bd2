qpsim: 1
name: An atomic with opcode 1 is refused and changes nothing
covers: [EXT-4, 0/2/06]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_atomic]}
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
      - emit: {op: atomic_request, remote: server.buf, add: 1, atomic_opcode: 1}
      - expect_packet: {op: terminate, cause: 0/2/06, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
