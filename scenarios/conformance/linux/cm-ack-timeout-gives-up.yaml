qpsim: 1
name: A connection made by rdma_cm has an ACK timeout of 17, and gives up after about 4 s
transport: roce
hosts:
  server:
    steps:
      - accept
      - expect_qp: {timeout: 17}
      - inject: {link_down: {host: server}}
      - signal: down
  client:
    steps:
      - connect: server
      - expect_qp: {timeout: 17}
      - await: down
      - send: {data: hello}
      - expect_quiet: {for: 4s}
      - expect_send_wc: {status: RETRY_EXC_ERR, within: 500ms}
