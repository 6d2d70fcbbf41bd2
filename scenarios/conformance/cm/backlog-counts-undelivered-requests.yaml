qpsim: 1
name: A request leaves the backlog when it is delivered, not when it is accepted
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - create_qp: {name: second}
      - listen: {backlog: 1}
      - expect_cm: {event: CONNECT_REQUEST}
      - signal: delivered
      - expect_cm: {event: CONNECT_REQUEST}
      - accept
      - accept: {qp: second}
  early:
    steps:
      - connect: {to: server}
  late:
    steps:
      - await: delivered
      - connect: {to: server}
