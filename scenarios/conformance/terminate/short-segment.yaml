qpsim: 1
name: A segment shorter than its header is 1/0/00 from nes and 1/2/05 from cxgb3
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: LOC_LEN_ERR}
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
      - emit: {ulpdu: "4143 00000000"}
      - expect_packet: {op: terminate, cause: 1/0/00, hdrct: M}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {ulpdu: "4143 00000000"}
      - expect_packet: {op: terminate, cause: 1/2/05, hdrct: none, size: 4}
      - tcp_close
