qpsim: 1
name: nes resets a peer that has not closed one second after the Terminate, and reports status 0
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_quiet: {for: 999ms}
      - expect_async: {event: QP_FATAL, within: 2ms}
      - expect_recv_wc: {status: GENERAL_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, qn: 9}
      - expect_packet: {op: terminate, cause: 1/2/01}
      - expect_packet: {op: fin}
      - expect_quiet: {for: 999ms}
      - expect_packet: {op: rst, within: 2ms}
