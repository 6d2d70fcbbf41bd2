qpsim: 1
name: A Write whose offset wraps 64 bits is refused
covers: [DDP-16, 1/1/03]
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
      - emit: {op: write, remote: server.buf, size: 8, tagged_offset: 0xFFFFFFFFFFFFFFFC}
      - expect_packet: {op: terminate, cause: 1/1/03, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
