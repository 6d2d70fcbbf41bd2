qpsim: 1
name: A Send goes to a QP that has been destroyed
transport: [ib, roce]
hosts:
  server:
    steps:
      - pair: {with: client}
      - destroy_qp
  client:
    steps:
      - pair: {with: server}
      - sleep: 1ms
      - send: {data: hello}
      - expect_send_wc: {status: SUCCESS}
