qpsim: 1
name: A Send that is longer than its region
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
      - reg_mr: {name: buf, size: 8}
      - connect: server
      - send: {local: buf, size: 9}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - expect_qp: {state: ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
