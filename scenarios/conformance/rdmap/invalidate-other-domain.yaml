qpsim: 1
name: A Send cannot invalidate an STag of another protection domain
covers: [RDMAP-11, 0/1/09]
hosts:
  server:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: LOC_PROT_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, invalidate: server.buf, data: hello}
      - expect_packet: {op: terminate, cause: 0/1/09, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
