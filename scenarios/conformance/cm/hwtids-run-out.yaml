qpsim: 1
name: An adapter with no hwtid left resets a SYN, and a T3A takes one back without TID_RELEASE
hosts:
  server:
    profile: cxgb3-t3a
    device: {tids: {hwtids: 1}}
    steps:
      - create_qp: {name: second}
      - listen
      - accept
      - expect_cm: {event: DISCONNECTED, status: 0}
      - signal: freed
      - accept: {qp: second}
  client:
    steps:
      - create_qp: {name: second}
      - create_qp: {name: refused}
      - connect: {to: server}
      - connect: {qp: refused, to: server, expect: {event: REJECTED}}
      - disconnect
      - await: freed
      - connect: {qp: second, to: server}
expect:
  cpl:
    - {host: server, message: PASS_ACCEPT_REQ, tid: 0, count: 2}
    - {host: server, message: TID_RELEASE, count: 0}
