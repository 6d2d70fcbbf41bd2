qpsim: 1
name: An atomic needs its own right, and its Terminate quotes no RDMA header
covers: [RDMAP-6, 0/1/02]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write, remote_read]}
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
      - emit: {op: atomic_request, remote: server.buf, add: 1}
      - expect_packet: {op: terminate, cause: 0/1/02, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
