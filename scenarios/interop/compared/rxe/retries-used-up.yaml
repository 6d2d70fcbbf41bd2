qpsim: 1
name: A Send that is lost, with no retry
transport: roce
chaos: false
faults:
  - drop: {op: send}
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - accept
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: {to: server, retry_cnt: 0}
      - send: {size: 8}
      - expect_quiet: 1500ms
      - expect_send_wc: {status: RETRY_EXC_ERR}
      - expect_qp: {state: ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: send, count: 1}
