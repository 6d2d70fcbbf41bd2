qpsim: 1
name: RESET discards work without completions, and the QP can then be used afresh
transport: [roce, ib]
covers: [QP-3]
faults:
  - drop: {data: old}
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - send: {data: old}
      - sleep: 10us
      - modify_qp: RESET
      - expect_quiet: {for: 1s}
      - pair: {with: server.qp}
      - send: {data: new}
      - expect_send_wc: {wr_id: 2}
  server:
    steps:
      - recv
      - pair: {with: client.qp}
      - sleep: 10us
      - modify_qp: RESET
      - expect_quiet: {for: 1s}
      - pair: {with: client.qp}
      - recv
      - expect_recv_wc: {wr_id: 2, data: new}
expect:
  wire:
    - {data: old, count: 1}
