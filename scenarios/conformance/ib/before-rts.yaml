qpsim: 1
name: RESET takes nothing, INIT only queues receives, and RTR serves requests but refuses sends
transport: [roce, ib]
covers: [QP-2, PKT-5]
hosts:
  client:
    steps:
      - modify_qp: {state: RTR, ah_attr: server, dest_qp_num: server.qp, path_mtu: 256, rq_psn: 0, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - modify_qp: {state: RTS, sq_psn: 7, timeout: 8, retry_cnt: 7, rnr_retry: 7, max_rd_atomic: 1}
      - send: {data: hello}
      - expect_send_wc
      - send: {data: again}
      - expect_send_wc
  server:
    steps:
      - create_qp: {state: RESET}
      - recv: {errno: EINVAL}
      - send: {errno: EINVAL}
      - expect_quiet: {for: 500us}
      - modify_qp: {state: INIT, pkey_index: 0, port_num: 1, qp_access_flags: []}
      - recv: {count: 2}
      - send: {errno: EINVAL}
      - expect_quiet: {for: 1ms}
      - modify_qp: {state: RTR, ah_attr: client, dest_qp_num: client.qp, path_mtu: 256, rq_psn: 7, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - send: {errno: EINVAL}
      - expect_async: COMM_EST
      - expect_recv_wc: {data: hello}
      - expect_recv_wc: {data: again}
      - expect_quiet: {for: 1ms}
expect:
  wire:
    - {op: send, psn: 0, count: 3}
    - {from: server, count: 2}
