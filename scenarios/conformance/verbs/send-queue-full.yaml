qpsim: 1
name: A full send queue refuses a post with ENOMEM, and the earlier ones stand
covers: [VB-7]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 3}
      - accept
      - expect_recv_wc: {data: fits, count: 2}
      - expect_recv_wc: {data: room again}
  client:
    steps:
      - create_qp: {send_depth: 2}
      - connect: {to: server}
      - send: {data: fits, count: 2}
      - send: {data: too many, errno: ENOMEM}
      - expect_send_wc
      - send: {data: room again}
