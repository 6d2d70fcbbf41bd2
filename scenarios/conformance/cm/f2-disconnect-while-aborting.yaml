qpsim: 1
name: A graceful disconnect on the heels of an abort is ignored
covers: [F2]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: rst}
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
      - disconnect: {abrupt: true}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
expect:
  cpl:
    - {message: ABORT_REQ, cmd: 0, count: 1}
    - {message: ABORT_RPL_RSS, count: 2}
    - {message: CLOSE_CON_REQ, count: 0}
