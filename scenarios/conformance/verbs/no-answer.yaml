qpsim: 1
name: A request that is never answered is resent retry_cnt times, and then fails
covers: [VB-43]
transport: [roce, ib]
hosts:
  server:
    steps:
      - pair: client.qp
  client:
    steps:
      - pair: {with: server.qp, retry_cnt: 3}
      - send: {data: hello}
      - expect_send_wc: {status: RETRY_EXC_ERR}
      - expect_qp: {state: ERR}
faults:
  - drop: {op: send}
expect:
  wire:
    - {op: send, count: 4}
