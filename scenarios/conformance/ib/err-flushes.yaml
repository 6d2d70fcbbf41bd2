qpsim: 1
name: ERR flushes both queues and all that is posted later, and drops what arrives
transport: [roce, ib]
covers: [QP-3, QP-2, PKT-5]
hosts:
  server:
    steps:
      - recv: {count: 2}
      - pair: {with: peer.qp}
      - send: {signaled: false}
      - await: sent
      - modify_qp: ERR
      - expect_send_wc: {wr_id: 1, status: WR_FLUSH_ERR}
      - expect_recv_wc: {wr_id: 1, status: WR_FLUSH_ERR}
      - expect_recv_wc: {wr_id: 2, status: WR_FLUSH_ERR}
      - send
      - recv
      - expect_send_wc: {wr_id: 2, status: WR_FLUSH_ERR}
      - expect_recv_wc: {wr_id: 3, status: WR_FLUSH_ERR}
      - signal: flushed
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - expect_packet: send
      - signal: sent
      - await: flushed
      - emit: ack
      - emit: write
      - expect_quiet: {for: 1s}
