qpsim: 1
name: An rnr_retry of 7 never runs out, and RNR NAKs cost nothing of retry_cnt
transport: [roce, ib]
covers: [REQ-9]
hosts:
  client:
    steps:
      - pair: {with: server.qp, rnr_retry: 7, retry_cnt: 0}
      - send: {data: patient}
      - expect_send_wc
  server:
    steps:
      - pair: {with: client.qp}
      - sleep: 20ms
      - recv
      - expect_recv_wc: {data: patient}
expect:
  wire:
    - {op: rnr_nak, count: {min: 20}}
