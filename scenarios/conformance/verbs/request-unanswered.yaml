qpsim: 1
name: A connect that gets no answer ends as UNREACHABLE
covers: [VB-59]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - listen
  client:
    steps:
      - connect: {to: server, expect: {event: UNREACHABLE, status: ETIMEDOUT}}
faults:
  - drop: {op: cm_req, only: [roce, ib]}
  - drop: {op: syn, only: iwarp}
