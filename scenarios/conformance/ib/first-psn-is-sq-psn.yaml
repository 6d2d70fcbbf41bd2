qpsim: 1
name: The first packet carries SQ_PSN, so a peer that expects the one before it reports a gap
transport: [roce, ib]
covers: [REQ-1, RSP-1]
hosts:
  client:
    steps:
      - modify_qp: {state: RTR, ah_attr: server, dest_qp_num: server.qp, path_mtu: 256, rq_psn: 0, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - modify_qp: {state: RTS, sq_psn: 0, timeout: 8, retry_cnt: 0, rnr_retry: 0, max_rd_atomic: 1}
      - await: ready
      - send
      - expect_send_wc: RETRY_EXC_ERR
  server:
    steps:
      - recv
      - modify_qp: {state: RTR, ah_attr: client, dest_qp_num: client.qp, path_mtu: 256, rq_psn: 0xFFFFFF, max_dest_rd_atomic: 1, min_rnr_timer: 1}
      - signal: ready
expect:
  wire:
    - {op: nak, syndrome: 0x60, psn: 0, count: 1}
