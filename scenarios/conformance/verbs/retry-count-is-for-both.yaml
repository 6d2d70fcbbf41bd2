qpsim: 1
name: The retry_cnt of a connect governs the side that accepts too
covers: [VB-56]
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept
      - send: {data: hello}
      - expect_send_wc: {status: RETRY_EXC_ERR}
  client:
    steps:
      - connect: {to: server, retry_cnt: 2}
faults:
  - drop: {op: send}
expect:
  wire:
    - {op: send, count: 3}
