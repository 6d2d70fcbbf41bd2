qpsim: 1
name: A Read into memory with a wrong key
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - reg_mr: {name: buf, size: 4096, access: [local_write, remote_write, remote_read, remote_atomic]}
      - listen
      - accept: {private_hex: "${buf.address:16}${buf.rkey:8}"}
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: {to: server, expect: {private_hex: "${?address:16}${?key:8}"}}
      - read: {remote: "${address}", rkey: "${key}", size: 8, lkey: 0x7777}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - expect_qp: {state: ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
