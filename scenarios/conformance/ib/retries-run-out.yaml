qpsim: 1
name: A retry_cnt of 7 allows seven resends, and running out leaves the peer's QP alone
transport: [roce, ib]
covers: [REQ-7, REQ-14]
faults:
  - drop: {op: send}
hosts:
  client:
    steps:
      - pair: {with: server.qp, retry_cnt: 7}
      - send: {count: 2, signaled: false}
      - expect_send_wc: {status: RETRY_EXC_ERR, wr_id: 1}
      - expect_send_wc: {status: WR_FLUSH_ERR, wr_id: 2}
      - expect_qp: ERR
      - signal: failed
  server:
    steps:
      - pair: {with: client.qp}
      - await: failed
      - expect_quiet: {for: 1s}
      - expect_qp: RTS
expect:
  wire:
    - {op: send, psn: 0, count: 8}
