qpsim: 1
name: The application's disconnect and the Terminate's make one FIN, and the close still waits for the peer's
covers: [F4]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
      - disconnect
      - expect_quiet: {for: 1ms}
      - signal: waited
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
      - await: waited
      - tcp_close
expect:
  cpl:
    - {message: CLOSE_CON_REQ, count: 1}
