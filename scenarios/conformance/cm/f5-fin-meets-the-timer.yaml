qpsim: 1
name: A FIN that arrives as the close timer fires does not turn the abort into a close
covers: [F5]
link: {rate: 1000000Gbit} # every frame takes 1 ns
chaos: false # it counts on when a packet comes
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: fin}
      - sleep: 995998ns # 1 ms less the round trip
      - tcp_close
  client:
    profile: cxgb3-t3b
    device: {mpa: {timeout: 1ms}}
    steps:
      - connect: {to: server}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR}
      - expect_quiet: {for: 1s}
expect:
  cpl:
    - {message: ABORT_REQ, count: 1}
    - {message: TID_RELEASE, count: 1}
