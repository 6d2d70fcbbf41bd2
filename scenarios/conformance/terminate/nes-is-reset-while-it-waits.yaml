qpsim: 1
name: A reset ends the wait of nes early, still with status 0
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL, within: 1ms}
      - expect_recv_wc: {status: GENERAL_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_quiet: {for: 2s}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, qn: 9}
      - expect_packet: {op: terminate, cause: 1/2/01}
      - tcp_reset
