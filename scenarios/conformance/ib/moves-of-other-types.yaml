qpsim: 1
name: UD, UC and the two halves of XRC each need their own attributes, and refuse the others'
transport: [roce, ib]
covers: [QP-1]
hosts:
  client:
    steps:
      - create_qp: {name: ud, type: ud, state: RESET}
      - modify_qp: {qp: ud, state: INIT, pkey_index: 0, port_num: 1, errno: EINVAL}
      - modify_qp: {qp: ud, state: INIT, pkey_index: 0, port_num: 1, qkey: 1}
      - modify_qp: {qp: ud, state: RTR, rq_psn: 0, errno: EINVAL}
      - modify_qp: {qp: ud, state: RTR}
      - modify_qp: {qp: ud, state: RTS, errno: EINVAL}
      - modify_qp: {qp: ud, state: RTS, sq_psn: 0}
      - create_qp: {name: uc, type: uc}
      - modify_qp: {qp: uc, state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0, min_rnr_timer: 1, errno: EINVAL}
      - modify_qp: {qp: uc, state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0}
      - modify_qp: {qp: uc, state: RTS, sq_psn: 0, timeout: 14, errno: EINVAL}
      - modify_qp: {qp: uc, state: RTS, sq_psn: 0}
      - create_qp: {name: ini, type: xrc_send}
      - modify_qp: {qp: ini, state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0}
      - modify_qp: {qp: ini, state: RTS, sq_psn: 0, timeout: 14, errno: EINVAL}
      - modify_qp: {qp: ini, state: RTS, sq_psn: 0, timeout: 14, retry_cnt: 7, rnr_retry: 7, max_rd_atomic: 1}
      - open_xrcd: {name: job}
      - create_qp: {name: tgt, type: xrc_recv, xrcd: job}
      - modify_qp: {qp: tgt, state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0, errno: EINVAL}
      - modify_qp: {qp: tgt, state: RTR, ah_attr: client, dest_qp_num: 9, path_mtu: 256, rq_psn: 0, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - modify_qp: {qp: tgt, state: RTS, sq_psn: 0, timeout: 14, retry_cnt: 7, errno: EINVAL}
      - modify_qp: {qp: tgt, state: RTS, sq_psn: 0, timeout: 14}
