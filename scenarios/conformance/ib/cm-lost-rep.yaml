qpsim: 1
name: A lost REP is made good without a second request reaching the application
transport: [roce, ib]
covers: [CM-5]
faults:
  - drop: {op: cm_rep, nth: 1}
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
      - accept
      - expect_recv_wc: {data: hello}
      - expect_quiet: {for: 1min}
expect:
  wire:
    - {op: cm_rep, count: {min: 2}}
    - {op: cm_rej, count: 0}
