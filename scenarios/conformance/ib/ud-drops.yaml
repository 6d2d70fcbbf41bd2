qpsim: 1
name: UD drops a datagram with no receive or the wrong Q_Key, and a key with its top bit set means the QP's own
transport: [roce, ib]
covers: [UNR-3]
hosts:
  client:
    steps:
      - create_qp: {type: ud}
      - pair: {with: server.qp, qkey: 0x1234}
      - send: {data: early}
      - await: posted
      - send: {data: wrong, qkey: 0x1235}
      - send: {data: own, qkey: 0x80000001}
      - expect_send_wc: {count: 3}
  server:
    steps:
      - create_qp: {type: ud}
      - pair: {with: client.qp, qkey: 0x1234}
      - expect_quiet: {for: 1ms}
      - recv: {count: 2}
      - signal: posted
      - expect_recv_wc: {wr_id: 1, data: own}
      - expect_quiet: {for: 1ms}
expect:
  wire:
    - {data: own, qkey: 0x1234}
    - {from: server, count: 0}
