qpsim: 1
name: An RC QP makes only the listed moves, each with its own attributes, and a refusal changes nothing
transport: [roce, ib]
covers: [QP-1]
hosts:
  client:
    steps:
      - create_qp: {state: RESET}
      - modify_qp: {state: ERR, errno: EINVAL}
      - modify_qp: {state: INIT, pkey_index: 0, port_num: 1, errno: EINVAL}
      - modify_qp: {state: INIT, pkey_index: 0, port_num: 1, qp_access_flags: [], qkey: 1, errno: EINVAL}
      - expect_qp: RESET
      - modify_qp: {state: INIT, pkey_index: 0, port_num: 1, qp_access_flags: []}
      - modify_qp: {state: RTS, sq_psn: 0, timeout: 14, retry_cnt: 7, rnr_retry: 7, max_rd_atomic: 1, errno: EINVAL}
      - modify_qp: {state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0, max_dest_rd_atomic: 1, errno: EINVAL}
      - expect_qp: INIT
      - modify_qp: {state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - modify_qp: {state: RTR, errno: EINVAL}
      - modify_qp: {state: SQD, errno: EINVAL}
      - modify_qp: {state: RTS, sq_psn: 0, timeout: 14, retry_cnt: 7, rnr_retry: 7, errno: EINVAL}
      - modify_qp: {state: RTS, sq_psn: 0, timeout: 14, retry_cnt: 7, rnr_retry: 7, max_rd_atomic: 1}
      - modify_qp: {state: RTS, min_rnr_timer: 2}
      - modify_qp: {state: RTS, timeout: 10, errno: EINVAL}
      - modify_qp: {state: SQE, errno: EINVAL}
      - modify_qp: SQD
      - modify_qp: {state: SQD, timeout: 10, retry_cnt: 1, max_dest_rd_atomic: 2}
      - modify_qp: RTS
      - modify_qp: ERR
      - modify_qp: {state: RTS, errno: EINVAL}
      - modify_qp: RESET
      - expect_qp: RESET
