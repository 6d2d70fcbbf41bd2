qpsim: 1
name: A tagged segment of DDP version 2 is 1/1/04 from both nes and cxgb3
covers: [DDP-1]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, ddp_version: 2}
      - expect_packet: {op: terminate, cause: 1/1/04, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, ddp_version: 2}
      - expect_packet: {op: terminate, cause: 1/1/04, hdrct: none, size: 4}
      - tcp_close
