qpsim: 1
name: A Read of an unallocated STag is 0/1/00 from both nes and cxgb3
covers: [RDMAP-6]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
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
      - emit: {op: read_request, stag: 0x1234, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: MDR}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, stag: 0x1234, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: none, size: 4}
      - tcp_close
