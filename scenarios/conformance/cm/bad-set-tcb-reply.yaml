qpsim: 1
name: A bad SET_TCB_RPL is only logged
faults:
  - cpl: {host: server, message: SET_TCB_RPL, status: GENERAL}
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - quiesce
      - resume
      - expect_recv_wc: {data: hello}
      - expect_qp: {state: RTS}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
expect:
  cpl:
    - {message: SET_TCB_RPL, status: GENERAL, count: 1}
    - {message: [ABORT_REQ, CLOSE_CON_REQ], count: 0}
