qpsim: 1
name: A message offset outside the buffer is refused, and does not wrap into it
covers: [DDP-14, 1/2/04]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: LOC_LEN_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, mo: 0xFFFFFFFF, data: hello}
      - expect_packet: {op: terminate, cause: 1/2/04, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
