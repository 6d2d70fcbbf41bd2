qpsim: 1
name: A failed XRC target serves again after a reset, from an SRQ that has lost nothing
transport: [roce, ib]
covers: [XRC-3, QP-3]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp}
      - send: {srq: 0xABCDE}
      - expect_send_wc: REM_INV_REQ_ERR
      - send: {srq: server.pool, data: late}
      - expect_send_wc: WR_FLUSH_ERR
      - modify_qp: RESET
      - pair: {with: server.qp}
      - send: {srq: server.pool, data: hello}
      - expect_send_wc
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: pool, xrcd: job}
      - recv: {srq: pool}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: client.qp}
      - expect_async: QP_ACCESS_ERR
      - modify_qp: RESET
      - pair: {with: client.qp}
      - expect_recv_wc: {srq: pool, wr_id: 1, data: hello}
