qpsim: 1
name: A Send that invalidates an unallocated STag fails its receive
covers: [RDMAP-11, 0/2/09]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: LOC_PROT_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, invalidate: 0x1234, data: hello}
      - expect_packet: {op: terminate, cause: 0/2/09, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
