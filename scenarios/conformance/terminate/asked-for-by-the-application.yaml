qpsim: 1
name: Moving a QP to SQE sends Terminate 0/0/00, and the application cannot leave that state
covers: [0/0/00]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: terminate, payload: "00000000"}
      - expect_packet: {op: fin}
      - tcp_close
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
      - modify_qp: {state: SQE}
      - modify_qp: {state: ERR, errno: EINVAL}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR}
