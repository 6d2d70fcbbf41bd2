qpsim: 1
name: A DREQ that the application never answers times out
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept: {answer_disconnect: false}
      - expect_cm: {event: DISCONNECTED}
  client:
    steps:
      - connect: server
      - disconnect
      - expect_quiet: {for: 60s}
      - expect_cm: {event: DISCONNECTED, status: ETIMEDOUT}
expect:
  wire:
    - {op: cm_drep, count: 0}
