qpsim: 1
name: Destroying the QP, and its id with it, answers a DREQ too
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept
      - disconnect
      - expect_quiet: {for: 1s}
      - expect_cm: {event: DISCONNECTED, status: 0, within: 1ms}
  client:
    steps:
      - connect: {to: server, answer_disconnect: false}
      - expect_cm: {event: DISCONNECTED}
      - sleep: 1s
      - destroy_qp
expect:
  wire:
    - {from: client, op: cm_drep, count: 1}
