qpsim: 1
name: Each message may use the whole retry count
transport: [roce, ib]
covers: [REQ-7]
faults:
  - drop: {op: send, nth: [1, 3, 5]}
hosts:
  client:
    steps:
      - pair: {with: server.qp, retry_cnt: 1}
      - repeat: {times: 3, steps: [send, expect_send_wc]}
  server:
    steps:
      - recv: {count: 3}
      - pair: {with: client.qp}
      - expect_recv_wc: {count: 3}
expect:
  wire:
    - {op: send, count: 6}
