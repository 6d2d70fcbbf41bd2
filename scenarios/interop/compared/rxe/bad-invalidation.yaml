qpsim: 1
name: A local invalidation of an ordinary region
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
      - reg_mr: {name: buf, size: 4096, access: [local_write, remote_write, remote_read, remote_atomic]}
      - connect: server
      - invalidate: {name: buf, signaled: true}
      - expect_send_wc: {status: LOC_QP_OP_ERR}
      - expect_qp: {state: ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
