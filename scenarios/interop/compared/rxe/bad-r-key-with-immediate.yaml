qpsim: 1
name: A Write with immediate data beyond its region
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
      - expect_recv_wc: {status: REM_ACCESS_ERR}
      - expect_qp: {state: ERR}
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
  client:
    profile: rxe
    steps:
      - connect: {to: server, expect: {private_hex: "${?address:16}${?key:8}"}}
      - write: {remote: "${address}+4090", rkey: "${key}", size: 8, imm: 1}
      - expect_send_wc: {status: REM_ACCESS_ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: nak, syndrome: 0x62}
