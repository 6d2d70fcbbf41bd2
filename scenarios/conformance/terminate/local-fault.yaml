qpsim: 1
name: A Send with a bad lkey is 0/2/FF from nes and 0/0/00 from cxgb3
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - accept
      - send: {size: 8, lkey: 0x1234}
      - expect_async: {event: QP_FATAL}
      - expect_send_wc: {status: FATAL_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
      - send: {size: 8, lkey: 0x1234}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write}
      - expect_packet: {op: terminate, cause: 0/2/FF, hdrct: none}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write}
      - expect_packet: {op: terminate, cause: 0/0/00, hdrct: none, size: 4}
      - tcp_close
