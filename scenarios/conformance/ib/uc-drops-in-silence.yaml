qpsim: 1
name: UC drops a message with no receive, a bad key or too many bytes, and carries on
transport: [roce, ib]
covers: [UNR-2, UNR-1]
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp}
      - send: {data: early}
      - await: posted
      - write: {rkey: 0xBAD, size: 4}
      - send: {size: 17}
      - send: {data: fits}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - create_qp: {type: uc}
      - pair: {with: client.qp}
      - expect_quiet: {for: 1ms}
      - recv: {size: 16}
      - signal: posted
      - expect_recv_wc: {wr_id: 1, data: fits}
      - expect_qp: RTS
expect:
  wire:
    - {from: server, count: 0}
