qpsim: 1
name: A Send that is longer than its receive
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - recv: {size: 8}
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
