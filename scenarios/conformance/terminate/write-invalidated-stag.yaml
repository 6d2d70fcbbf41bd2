qpsim: 1
name: A Write to an invalidated STag is 0/1/00 from both nes and cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - invalidate: {name: buf}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - invalidate: {name: buf}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: intel.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: chelsio.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/00, hdrct: none, size: 4}
      - tcp_close
