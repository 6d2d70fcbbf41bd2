qpsim: 1
name: Under rxe the ACK timeout is that of Linux 6.1
transport: roce
hosts:
  server:
    steps:
      - accept
  client:
    profile: rxe
    steps:
      - connect: server
      - expect_qp: {timeout: 19}
