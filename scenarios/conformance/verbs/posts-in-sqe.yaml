qpsim: 1
name: In SQE a send is flushed, and receives go on
covers: [VB-4]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {type: uc}
      - pair: client.qp
      - await: failed
      - send: {data: inbound}
  client:
    steps:
      - create_qp: {type: uc}
      - pair: server.qp
      - send: {size: 8, lkey: 0x1234}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - expect_qp: {state: SQE}
      - send: {data: flushed}
      - expect_send_wc: {status: WR_FLUSH_ERR}
      - recv: {size: 64}
      - sleep: 1ms
      - signal: failed
      - expect_recv_wc: {data: inbound}
expect:
  wire:
    - {from: client, op: send, count: 0}
