qpsim: 1
name: A repeated REQ draws an MRA, so the application may take 100 s to accept
transport: [roce, ib]
hosts:
  server:
    steps:
      - expect_cm: {event: CONNECT_REQUEST}
      - sleep: 100s
      - accept
  client:
    steps:
      - connect: server
expect:
  wire:
    - {op: cm_req}
    - {op: cm_req}
    - {from: server, op: cm_mra}
    - {op: cm_rep}
