qpsim: 1
name: A bad CRC is 2/3/02 from both nes and cxgb3
covers: [MPA-23]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc
      - expect_recv_wc: {status: GENERAL_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send}
      - emit: {op: send, crc: false}
      - expect_packet: {op: terminate, cause: 2/3/02, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send}
      - emit: {op: send, crc: false}
      - expect_packet: {op: terminate, cause: 2/3/02, hdrct: none, size: 4}
      - tcp_close
