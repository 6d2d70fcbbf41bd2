qpsim: 1
name: A connect whose SYNs are all lost is UNREACHABLE
covers: [VB-62]
faults:
  - drop: {op: syn}
hosts:
  server:
    steps:
      - listen
  client:
    profile: cxgb3-t3b
    device: {tcp: {syn_retries: 2}}
    steps:
      - connect: {to: server, expect: {event: UNREACHABLE, status: ETIMEDOUT}}
expect:
  wire:
    - {op: syn, count: 3}
  cpl:
    - {message: ACT_OPEN_RPL, status: CONN_TIMEDOUT}
    - {message: TID_RELEASE}
