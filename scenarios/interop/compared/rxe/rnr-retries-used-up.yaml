qpsim: 1
name: A Send that finds no receive, with one retry
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - accept: {rnr_retry: 1}
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: server
      - send: {size: 8}
      - expect_send_wc: {status: RNR_RETRY_EXC_ERR}
      - expect_qp: {state: ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: rnr_nak, syndrome: 0x20, count: 2}
