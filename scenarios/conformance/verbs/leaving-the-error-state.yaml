qpsim: 1
name: A QP leaves ERR only for INIT, and only once its completions have been polled
covers: [VB-5]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: revived}
  client:
    steps:
      - recv: {size: 64}
      - modify_qp: {state: RTS, errno: EINVAL}
      - modify_qp: {state: ERR}
      - recv: {size: 64, errno: EINVAL}
      - modify_qp: {state: INIT, errno: EINVAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - modify_qp: {state: INIT}
      - connect: {to: server}
      - send: {data: revived}
