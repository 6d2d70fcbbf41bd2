qpsim: 1
name: A send error takes UD to SQE, which flushes sends, still receives, and leads back to RTS
transport: [roce, ib]
covers: [QP-4, QP-2]
hosts:
  client:
    steps:
      - create_qp: {type: ud}
      - recv
      - pair: {with: server.qp}
      - send: {size: 8, lkey: 0xBAD}
      - expect_send_wc: LOC_PROT_ERR
      - expect_qp: SQE
      - send: {data: flushed}
      - expect_send_wc: WR_FLUSH_ERR
      - signal: stopped
      - expect_recv_wc: {data: served}
      - modify_qp: RTS
      - send: {data: again}
      - expect_send_wc
  server:
    steps:
      - create_qp: {type: ud}
      - recv
      - pair: {with: client.qp}
      - await: stopped
      - send: {data: served}
      - expect_recv_wc: {data: again}
expect:
  wire:
    - {from: client, count: 1}
