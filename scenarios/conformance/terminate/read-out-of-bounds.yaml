qpsim: 1
name: A Read out of bounds is 1/1/01 from nes and 0/1/01 from cxgb3
covers: [RDMAP-6]
hosts:
  intel:
    profile: nes
    steps:
      - reg_mr: {name: buf, size: 64, access: [remote_read]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - reg_mr: {name: buf, size: 64, access: [remote_read]}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, remote: intel.buf+60, size: 8}
      - expect_packet: {op: terminate, cause: 1/1/01, hdrct: MDR}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, remote: chelsio.buf+60, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/01, hdrct: none, size: 4}
      - tcp_close
