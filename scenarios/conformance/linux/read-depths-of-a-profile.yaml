qpsim: 1
name: rxe allows 128 Reads outstanding, and mlx5 16
transport: roce
hosts:
  server:
    steps:
      - accept
      - create_qp: {name: second}
      - accept: {qp: second}
  rxe:
    profile: rxe
    steps:
      - connect: {to: server, ord: 129, errno: EINVAL}
      - connect: {to: server, ord: 128}
  mlx5:
    profile: mlx5
    steps:
      - connect: {to: server, ord: 17, errno: EINVAL}
      - connect: {to: server, ord: 16}
