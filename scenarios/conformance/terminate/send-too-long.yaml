qpsim: 1
name: A Send longer than its buffer is 1/2/05 from both nes and cxgb3
covers: [DDP-14]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: LOC_LEN_ERR}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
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
      - emit: {op: send, size: 513}
      - expect_packet: {op: terminate, cause: 1/2/05, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, size: 513}
      - expect_packet: {op: terminate, cause: 1/2/05, hdrct: none, size: 4}
      - tcp_close
