qpsim: 1
name: mlx5 takes a send in INIT and holds it until RTS, and rxe refuses it
transport: roce
hosts:
  holds:
    profile: mlx5
    steps:
      - send: {data: early}
      - expect_quiet: {for: 1ms}
      - await: ready
      - accept
      - expect_send_wc
  refuses:
    profile: rxe
    steps:
      - send: {data: early, errno: EINVAL}
      - recv
      - signal: ready
      - connect: holds
      - expect_recv_wc: {data: early}
