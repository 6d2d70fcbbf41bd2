qpsim: 1
name: SQD raises no event unless asked, and still resends what has begun
transport: [roce, ib]
covers: [QP-5]
faults:
  - drop: {op: send, nth: 1}
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - send: {data: begun}
      - sleep: 10us
      - modify_qp: SQD
      - expect_send_wc
      - expect_quiet: {for: 1s}
      - expect_qp: SQD
      # SQ_DRAINED would be ahead of this.
      - expect_async: QP_ACCESS_ERR
  server:
    steps:
      - recv
      - pair: {with: client.qp}
      - expect_recv_wc: {data: begun}
      - sleep: 2s
      - write: {rkey: 0xBAD, size: 4}
      - expect_send_wc: REM_ACCESS_ERR
