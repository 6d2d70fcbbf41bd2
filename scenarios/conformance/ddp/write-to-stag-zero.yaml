qpsim: 1
name: A Write to STag 0 is refused, even at the address of a region
covers: [DDP-15, 1/1/00]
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
      - emit: {op: write, remote: server.buf, size: 8, stag: 0}
      - expect_packet: {op: terminate, cause: 1/1/00, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
