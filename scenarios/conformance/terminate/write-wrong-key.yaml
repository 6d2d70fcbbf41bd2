qpsim: 1
name: A Write with a stale key byte is 0/1/00 from both nes and cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - reg_mr: {name: region, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: buf}
      - bind_mw: {name: buf, local: region}
      - listen
      - recv: {size: 64}
      - accept
      - await: sent to intel
      - invalidate: {name: buf}
      - bind_mw: {name: buf, local: region} # a new key, while the old one is in flight
      - expect_async: {event: QP_ACCESS_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - reg_mr: {name: region, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: buf}
      - bind_mw: {name: buf, local: region}
      - listen
      - recv: {size: 64}
      - accept
      - await: sent to chelsio
      - invalidate: {name: buf}
      - bind_mw: {name: buf, local: region}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: intel.buf, size: 8}
      - signal: sent to intel
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: chelsio.buf, size: 8}
      - signal: sent to chelsio
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: none}
      - tcp_close
