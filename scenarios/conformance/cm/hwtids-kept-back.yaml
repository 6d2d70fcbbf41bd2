qpsim: 1
name: A connect may not take the last hwtids, until a close has freed one
hosts:
  server:
    steps:
      - create_qp: {name: second}
      - listen
      - accept
      - accept: {qp: second}
  client:
    profile: cxgb3-t3b
    device: {tids: {hwtids: 16}}
    steps:
      - create_qp: {name: second}
      - connect: {to: server}
      - connect: {qp: second, to: server, errno: ENOMEM}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
      - sleep: 1us
      - connect: {qp: second, to: server}
expect:
  cpl:
    - {host: client, message: ACT_ESTABLISH, tid: 0}
    - {host: client, message: TID_RELEASE, tid: 0}
    - {host: client, message: ACT_ESTABLISH, tid: 0}
