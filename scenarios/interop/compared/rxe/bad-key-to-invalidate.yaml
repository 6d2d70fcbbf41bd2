qpsim: 1
name: A Send that invalidates an ordinary region is acknowledged, and fails at its receiver
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - reg_mr: {name: buf, size: 4096, access: [local_write, remote_write, remote_read, remote_atomic]}
      - recv
      - listen
      - accept: {private_hex: "${buf.address:16}${buf.rkey:8}"}
      - expect_recv_wc: {status: REM_INV_REQ_ERR}
      - expect_qp: {state: ERR}
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
  client:
    profile: rxe
    steps:
      - connect: {to: server, expect: {private_hex: "${?address:16}${?key:8}"}}
      - send: {size: 8, invalidate: "${key}"}
      - expect_send_wc: {status: SUCCESS}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: nak, count: 0}
