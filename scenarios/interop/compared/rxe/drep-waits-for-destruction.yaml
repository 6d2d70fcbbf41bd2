qpsim: 1
name: A DREP waits for the destruction of the id
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - accept: {answer_disconnect: false}
      - expect_cm: DISCONNECTED
      - expect_qp: {state: RTS}
      - sleep: 2s
      - destroy_qp
  client:
    profile: rxe
    steps:
      - connect: server
      - disconnect
      - expect_quiet: 1500ms
      - expect_cm: {event: DISCONNECTED, status: SUCCESS}
expect:
  wire:
    - {op: cm_dreq, count: 1}
    - {from: server, op: cm_drep, count: 1}
