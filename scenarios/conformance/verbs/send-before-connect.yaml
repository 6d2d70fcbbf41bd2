qpsim: 1
name: A send before the connection is refused by the standard, and waits on cxgb3
covers: [VB-1, VB-2]
hosts:
  server:
    steps:
      - recv: {size: 64}
      - send: {data: early, errno: EINVAL}
      - listen
      - accept
      - expect_recv_wc: {data: early}
  client:
    profile: cxgb3-t3b
    steps:
      - send: {data: early}
      - connect: {to: server}
      - expect_send_wc
