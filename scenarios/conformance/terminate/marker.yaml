qpsim: 1
name: A bad marker is 2/3/03 from both nes and cxgb3
covers: [MPA-23]
hosts:
  intel:
    profile: nes
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc
      - expect_recv_wc: {status: LOC_LEN_ERR}
  chelsio:
    profile: cxgb3-t3b
    device: {mpa: {markers: true}}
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
      - emit: {op: send, size: 460}
      - emit: {hex: "0016 4143 00000000 00000000 00000002 00000000 61626364 00000014 d1ac3072"}
      - expect_packet: {op: terminate, cause: 2/3/03, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, size: 460}
      - emit: {hex: "0016 4143 00000000 00000000 00000002 00000000 61626364 00000014 d1ac3072"}
      - expect_packet: {op: terminate, cause: 2/3/03, hdrct: none, size: 4}
      - tcp_close
