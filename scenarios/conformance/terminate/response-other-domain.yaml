qpsim: 1
name: A Read Response to another protection domain is 0/1/03 from both nes and cxgb3
covers: [DDP-15]
hosts:
  intel:
    profile: nes
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - accept
      - read: {rkey: 0x100, size: 8}
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, pd: other, access: [local_write, remote_write]}
      - listen
      - accept
      - read: {rkey: 0x100, size: 8}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write}
      - expect_packet: {op: read_request}
      - emit: {op: read_response, remote: intel.buf}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: MD}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: write}
      - expect_packet: {op: read_request}
      - emit: {op: read_response, remote: chelsio.buf}
      - expect_packet: {op: terminate, cause: 0/1/03, hdrct: none, size: 4}
      - tcp_close
