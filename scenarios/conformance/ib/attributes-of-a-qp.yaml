qpsim: 1
name: A QP shows the attributes that it was given
transport: [roce, ib]
hosts:
  server:
    steps:
      - pair: {with: client.qp}
      - expect_qp: {timeout: 14, retry_cnt: 7, rnr_retry: 7, min_rnr_timer: 12, max_rd_atomic: 8}
  client:
    steps:
      - pair: {with: server.qp, timeout: 9, retry_cnt: 2, rnr_retry: 3, min_rnr_timer: 4, path_mtu: 512}
      - expect_qp: {state: RTS, timeout: [8, 9], retry_cnt: 2, rnr_retry: 3, min_rnr_timer: 4, path_mtu: 512}
