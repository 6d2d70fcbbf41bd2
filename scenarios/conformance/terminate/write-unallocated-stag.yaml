qpsim: 1
name: A Write to an unallocated STag is 1/1/00 from nes and 0/1/00 from cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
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
      - emit: {op: write, stag: 0x1234, size: 8}
      - expect_packet: {op: terminate, cause: 1/1/00, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, stag: 0x1234, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: none, size: 4}
      - tcp_close
