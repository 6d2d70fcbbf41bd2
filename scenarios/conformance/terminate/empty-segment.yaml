qpsim: 1
name: A ULPDU of no bytes is 0/2/06 from nes and 1/2/05 from cxgb3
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
      - emit: {ulpdu: ""}
      - expect_packet: {op: terminate, cause: 0/2/06, hdrct: none}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {ulpdu: ""}
      - expect_packet: {op: terminate, cause: 1/2/05, hdrct: none, size: 4}
      - tcp_close
