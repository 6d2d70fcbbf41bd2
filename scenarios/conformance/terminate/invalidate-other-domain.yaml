qpsim: 1
name: Invalidating an STag of another protection domain is 0/1/09 from both nes and cxgb3
covers: [RDMAP-11]
hosts:
  intel:
    profile: nes
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, invalidate: intel.buf}
      - expect_packet: {op: terminate, cause: 0/1/09, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, invalidate: chelsio.buf}
      - expect_packet: {op: terminate, cause: 0/1/09, hdrct: none, size: 4}
      - tcp_close
