qpsim: 1
name: A Write to a window of another QP is 1/2/01 from nes and 0/1/03 from cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - reg_mr: {name: region, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: buf}
      - create_qp: {name: other}
      - bind_mw: {name: buf, local: region, qp: other}
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - reg_mr: {name: region, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: buf}
      - create_qp: {name: other}
      - bind_mw: {name: buf, local: region, qp: other}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: intel.buf, size: 8}
      - expect_packet: {op: terminate, cause: 1/2/01, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: chelsio.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: none, size: 4}
      - tcp_close
