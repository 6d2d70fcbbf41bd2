qpsim: 1
name: A message offset outside the buffer is 1/2/04 from both nes and cxgb3
covers: [DDP-14]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: GENERAL_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, mo: 100, size: 8}
      - expect_packet: {op: terminate, cause: 1/2/04, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, mo: 100, size: 8}
      - expect_packet: {op: terminate, cause: 1/2/04, hdrct: none, size: 4}
      - tcp_close
