qpsim: 1
name: Invalidating a region that has a window is 0/2/FF from nes and 0/2/09 from cxgb3
covers: [RDMAP-11, 0/2/FF]
hosts:
  intel:
    profile: nes
    steps:
      - reg_mr: {name: buf, size: 64, access: [remote_read, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf, access: [remote_read]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: FATAL_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - reg_mr: {name: buf, size: 64, access: [remote_read, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf, access: [remote_read]}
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
      - expect_packet: {op: terminate, cause: 0/2/FF, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, invalidate: chelsio.buf}
      - expect_packet: {op: terminate, cause: 0/2/09, hdrct: none, size: 4}
      - tcp_close
