qpsim: 1
name: cxgb3 reports an error at once, and resets a peer that has not closed in 60 s
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL, within: 1ms}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, qn: 9}
      - expect_packet: {op: terminate, payload: "12010000"}
      - expect_packet: {op: fin}
      - expect_quiet: {for: 59s}
      - expect_packet: {op: rst, within: 2s}
