qpsim: 1
name: A REQ with another Q_Key is dropped, and its resend connects
transport: [roce, ib]
covers: [CM-1, CM-5]
faults:
  - rewrite: {op: cm_req, nth: 1, set: {qkey: 0x80010001}}
hosts:
  client:
    steps:
      - connect: server
  server:
    steps:
      - listen
      - accept
expect:
  wire:
    - {op: cm_req, count: 2}
    - {op: cm_rep, count: 1}
