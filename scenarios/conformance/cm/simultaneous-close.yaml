qpsim: 1
name: FINs that cross make one clean close
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
      - await: up
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    profile: cxgb3-t3a
    steps:
      - connect: {to: server}
      - signal: up
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
expect:
  wire:
    - {op: fin, count: 2}
    - {op: rst, count: 0}
  metrics:
    qpsim.tids{kind=hwtid}: 0
