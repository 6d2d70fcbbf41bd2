qpsim: 1
name: An atomic at an odd address is refused at its post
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
      - fetch_add: {remote: "${address}+1", rkey: "${key}", add: 1, errno: EINVAL}
      - fetch_add: {remote: "${address}+8", rkey: "${key}", add: 1}
      - expect_send_wc
      - disconnect
      - expect_cm: DISCONNECTED
expect:
  wire:
    - {op: atomic_request, count: 1}
