qpsim: 1
name: A Read of another protection domain is 0/1/03 from both nes and cxgb3
covers: [RDMAP-6]
hosts:
  intel:
    profile: nes
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [remote_read]}
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [remote_read]}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, remote: intel.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: MDR}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, remote: chelsio.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: none, size: 4}
      - tcp_close
