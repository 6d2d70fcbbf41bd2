qpsim: 1
name: A close that the peer never answers is aborted after 60 s, and still ends with status 0
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: fin}
      - expect_quiet: {for: 59s}
      - expect_packet: {op: rst, within: 2s}
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR}
