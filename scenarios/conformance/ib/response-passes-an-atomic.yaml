qpsim: 1
name: The response to a second atomic shows that the first was lost, long before the timer would
transport: [roce, ib]
covers: [REQ-4, RSP-6]
faults:
  - drop: {op: atomic_response, nth: 1}
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - fetch_add: {remote: server.counter, add: 1, count: 2}
      - expect_send_wc: {value: 0, within: 1ms}
      - expect_send_wc: {value: 1, within: 1ms}
      - signal: done
  server:
    steps:
      - reg_mr: {name: counter, size: 8, access: [local_write, remote_atomic]}
      - pair: {with: client.qp}
      - await: done
      - expect_memory: {local: counter, hex: "0200000000000000"}
expect:
  wire:
    - {op: atomic_request, psn: 0, count: 2}
