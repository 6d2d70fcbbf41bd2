qpsim: 1
name: A Write that starts one byte before its region is refused
covers: [DDP-16, 1/1/01]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf, zeros: 64}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: write, remote: server.buf-1, size: 8}
      - expect_packet: {op: terminate, cause: 1/1/01, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
