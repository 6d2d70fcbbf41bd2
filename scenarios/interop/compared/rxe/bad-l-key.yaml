qpsim: 1
name: A Send with a wrong key
transport: roce
chaos: false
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
      - connect: server
      - send: {size: 8, lkey: 0x7777}
      - expect_send_wc: {status: LOC_QP_OP_ERR}
      - expect_qp: {state: ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: send, count: 0}
