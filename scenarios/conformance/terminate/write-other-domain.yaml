qpsim: 1
name: A Write to another protection domain is 1/1/02 from nes and 0/1/03 from cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: intel.buf, size: 8}
      - expect_packet: {op: terminate, cause: 1/1/02, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write, remote: chelsio.buf, size: 8}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: none, size: 4}
      - tcp_close
