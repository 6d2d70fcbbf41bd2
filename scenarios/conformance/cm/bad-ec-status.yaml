qpsim: 1
name: A bad close, by RDMA_EC_STATUS, fails the QP and aborts
faults:
  - cpl: {host: server, message: RDMA_EC_STATUS, status: GENERAL}
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR}
  client:
    steps:
      - connect: {to: server}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
expect:
  cpl:
    - {host: server, message: RDMA_EC_STATUS, status: GENERAL}
    - {host: server, message: ABORT_REQ, cmd: 0}
