qpsim: 1
name: An atomic whose SGE is longer than 8 bytes fails before it is sent
covers: [VB-33]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_atomic]}
      - accept
  client:
    steps:
      - connect: {to: server}
      - fetch_add: {remote: server.buf, add: 1, size: 9}
      - expect_send_wc: {status: LOC_LEN_ERR}
expect:
  wire:
    - {op: atomic_request, count: 0}
