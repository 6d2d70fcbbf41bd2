qpsim: 1
name: Data establishes a connection whose RTU was lost
transport: [roce, ib]
covers: [CM-2]
faults:
  - drop: {op: cm_rtu}
hosts:
  client:
    steps:
      - connect: server
      - send: {data: hello}
      - expect_send_wc
  server:
    steps:
      - recv
      - listen
      - accept: {wait: false}
      - expect_cm: {event: ESTABLISHED, within: 1ms}
      - expect_recv_wc: {data: hello}
expect:
  wire:
    - {op: cm_rep, count: 1}
