qpsim: 1
name: A path MTU above the link's is accepted, and only the frames that do not fit are lost
transport: roce
hosts:
  server:
    steps:
      - recv: {count: 2}
      - pair: {with: client.qp, path_mtu: 4096}
      - expect_recv_wc: {pattern: 1000}
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 4096}
      - send: {size: 1000}
      - expect_send_wc
      - send: {size: 4000}
      - expect_send_wc: RETRY_EXC_ERR
