qpsim: 1
name: A Read Response to an unallocated STag is 0/1/00 from both nes and cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - accept
      - read: {rkey: 0x100, size: 8}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_send_wc: {status: REM_ACCESS_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
      - read: {rkey: 0x100, size: 8}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write}
      - expect_packet: {op: read_request}
      - emit: {op: read_response, stag: 0x1234}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write}
      - expect_packet: {op: read_request}
      - emit: {op: read_response, stag: 0x1234}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: none, size: 4}
      - tcp_close
