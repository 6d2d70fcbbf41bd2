qpsim: 1
name: By the standard a malformed Terminate is an error that draws no Terminate
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_sent: none}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, msn: 2}
      - expect_packet: {op: fin}
      - tcp_close
