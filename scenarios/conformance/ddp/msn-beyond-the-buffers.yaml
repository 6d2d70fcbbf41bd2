qpsim: 1
name: An MSN beyond the last posted receive is refused
covers: [DDP-13, 1/2/03]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, msn: 2, data: hello}
      - expect_packet: {op: terminate, cause: 1/2/03, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
