qpsim: 1
name: Work that is posted in ERR is taken, and flushed
covers: [VB-3]
transport: [roce, ib]
hosts:
  host:
    steps:
      - modify_qp: {state: ERR}
      - send: {data: late, signaled: false}
      - recv: {size: 64}
      - expect_send_wc: {wr_id: 1, status: WR_FLUSH_ERR}
      - expect_recv_wc: {wr_id: 1, status: WR_FLUSH_ERR}
