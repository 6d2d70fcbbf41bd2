qpsim: 1
name: Losses with an RNR NAK between them are not failures in a row
transport: [roce, ib]
covers: [REQ-7]
faults:
  - drop: {op: rnr_nak, nth: [1, 3, 5]}
hosts:
  a:
    steps:
      - pair: {with: b.qp, retry_cnt: 1, timeout: 8}
      - send: {data: patient}
      - expect_send_wc
  b:
    steps:
      - pair: {with: a.qp}
      - sleep: 10ms
      - recv: {size: 16}
      - expect_recv_wc: {data: patient}
