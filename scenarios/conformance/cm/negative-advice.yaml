qpsim: 1
name: Negative advice changes nothing and draws no reply
faults:
  - drop: {from: client, op: send, nth: [1, 2]}
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: send, data: at last}
      - tcp_reset
  client:
    profile: cxgb3-t3b
    device: {tcp: {negative_advice_after: 2}}
    steps:
      - connect: {to: server}
      - send: {data: at last}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
expect:
  cpl:
    - {message: ABORT_REQ_RSS, status: RTX_NEG_ADVICE}
    - {message: ABORT_REQ_RSS, status: CONN_RESET}
    - {message: ABORT_REQ_RSS, status: CONN_RESET}
    - {message: ABORT_RPL, cmd: 1}
    - {message: ABORT_RPL, count: 1}
