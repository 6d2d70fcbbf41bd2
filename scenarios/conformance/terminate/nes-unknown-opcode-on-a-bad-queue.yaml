qpsim: 1
name: With an opcode above 7, nes reports a bad queue as an unexpected opcode
covers: [0/2/06]
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: LOC_QP_OP_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {opcode: 12, qn: 9, msn: 1}
      - expect_packet: {op: terminate, payload: "0206C000 0012 414C 00000000 00000009 00000001 00000000"}
      - tcp_close
