qpsim: 1
name: A send is refused until RTS and a receive only in RESET, and a QP in RTR serves requests
covers: [VB-1, VB-2, VB-6]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {state: RESET}
      - recv: {size: 64, errno: EINVAL}
      - send: {data: early, errno: EINVAL}
      - modify_qp: {state: INIT, port_num: 1, pkey_index: 0, qp_access_flags: []}
      - recv: {size: 64}
      - send: {data: early, errno: EINVAL}
      - modify_qp: {state: RTR, ah_attr: client, dest_qp_num: client.qp, rq_psn: 5, path_mtu: 1024, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - recv: {size: 64}
      - send: {data: early, errno: EINVAL}
      - signal: in RTR
      - expect_recv_wc: {data: hello, count: 2}
      - expect_qp: {state: RTR}
  client:
    steps:
      - create_qp
      - modify_qp: {state: RTR, ah_attr: server, dest_qp_num: server.qp, rq_psn: 0, path_mtu: 1024, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - modify_qp: {state: RTS, sq_psn: 5, timeout: 14, retry_cnt: 0, rnr_retry: 7, max_rd_atomic: 1}
      - await: in RTR
      - send: {data: hello, count: 2}
      - expect_send_wc: {count: 2}
