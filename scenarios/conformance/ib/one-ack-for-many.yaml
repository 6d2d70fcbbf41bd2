qpsim: 1
name: One ACK completes every Send and Write that ends at or before its PSN, in posting order
transport: [roce, ib]
covers: [REQ-2]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, path_mtu: 256}
      - send: {data: one}
      - write: {remote: 0x1000, data: two}
      - send: {size: 300}
      - expect_send_wc: {wr_id: 1, opcode: SEND}
      - expect_send_wc: {wr_id: 2, opcode: RDMA_WRITE}
      - expect_quiet: {for: 1ms}
      - signal: half
      - expect_send_wc: {wr_id: 3}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {count: 4}
      - emit: {op: ack, psn: 2}
      - await: half
      - emit: {op: ack, psn: 3}
