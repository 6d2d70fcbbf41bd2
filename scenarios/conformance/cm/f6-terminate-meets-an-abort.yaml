qpsim: 1
name: A Terminate that arrives as the application aborts finds no QP, and does no harm
covers: [F6]
link: {rate: 1000000Gbit} # every frame takes 1 ns
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - await: up
      - emit: {op: terminate, cause: 0/0/00}
  client:
    profile: cxgb3-t3b
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - signal: up
      - sleep: 2001ns # one trip
      - disconnect: {abrupt: true}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
expect:
  cpl:
    - {message: TID_RELEASE, count: 1}
