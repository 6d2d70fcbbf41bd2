qpsim: 1
name: The completions of a destroyed QP stay in their CQ
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - recv
      - listen
      - accept
      - expect_cm: DISCONNECTED
      - destroy_qp
      - expect_recv_wc: {cq: recv_cq, byte_len: 5}
  client:
    profile: rxe
    steps:
      - connect: server
      - send: {size: 5}
      - expect_send_wc
      - disconnect
      - expect_cm: DISCONNECTED
