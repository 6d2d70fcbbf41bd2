qpsim: 1
name: SET_TCB_FIELD holds back what arrives until it is undone
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - quiesce
      - expect_quiet: {for: 1ms}
      - resume
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
expect:
  cpl:
    - {message: SET_TCB_FIELD, word: 25, mask: 2, value: 2}
    - {message: SET_TCB_FIELD, word: 25, mask: 2, value: 0}
    - {message: SET_TCB_RPL, status: 0, count: 2}
