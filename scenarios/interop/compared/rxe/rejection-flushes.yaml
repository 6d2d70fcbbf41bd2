qpsim: 1
name: A rejection moves the QP to ERR, and a send before RTS is refused
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - reject
  client:
    profile: rxe
    steps:
      - recv
      - send: {size: 1, errno: EINVAL}
      - connect: {to: server, expect: {event: REJECTED, status: 28}}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR}
