qpsim: 1
name: A DREQ in place of a lost RTU gives DISCONNECTED and no ESTABLISHED
transport: [roce, ib]
faults:
  - drop: {op: cm_rtu}
hosts:
  server:
    steps:
      - accept: {expect: {event: DISCONNECTED}}
      - expect_cm: {event: TIMEWAIT_EXIT}
  client:
    steps:
      - connect: server
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
