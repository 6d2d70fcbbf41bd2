qpsim: 1
name: A connect fails while the only atid is in use, and works once that open is established
hosts:
  server:
    steps:
      - create_qp: {name: second}
      - listen
      - accept
      - accept: {qp: second}
  client:
    profile: cxgb3-t3b
    device: {tids: {atids: 1}}
    steps:
      - create_qp: {name: second}
      - connect: {to: server, wait: false}
      - connect: {qp: second, to: server, errno: ENOMEM}
      - expect_cm: {event: ESTABLISHED}
      - connect: {qp: second, to: server}
expect:
  cpl:
    - {message: ACT_OPEN_REQ, tid: 0x10000, count: 2}
