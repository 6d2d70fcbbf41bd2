qpsim: 1
name: An atomic at an odd address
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
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR}
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
  client:
    # rxe would not send it.
    profile: standard
    steps:
      - connect: {to: server, expect: {private_hex: "${?address:16}${?key:8}"}}
      - fetch_add: {remote: "${address}+1", rkey: "${key}", add: 1}
      - expect_send_wc: {status: REM_INV_REQ_ERR}
      - disconnect
      - expect_cm: DISCONNECTED
      - expect_quiet: 100ms
expect:
  wire:
    - {op: nak, syndrome: 0x61}
