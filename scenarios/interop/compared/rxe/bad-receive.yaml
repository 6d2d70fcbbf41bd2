qpsim: 1
name: A receive with a wrong key
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - recv: {size: 100, lkey: 0x7777}
      - listen
      - accept
      - expect_recv_wc: {status: LOC_QP_OP_ERR}
      - expect_qp: {state: ERR}
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
  client:
    profile: rxe
    steps:
      - connect: server
      - send: {size: 100}
      - expect_send_wc: {status: REM_OP_ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: nak, syndrome: 0x63}
