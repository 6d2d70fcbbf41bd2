qpsim: 1
name: FetchAdd returns the old value, and drops the carry out of a masked bit
covers: [EXT-1, VB-31]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, hex: "ff00000000000000", access: [local_write, remote_atomic]}
      - listen
      - accept
      - await: done
      - expect_memory: {local: buf, hex: "0001000000000000"}
  client:
    steps:
      - connect: {to: server}
      - fetch_add: {remote: server.buf, add: 1, add_mask: 0x80}
      - fetch_add: {remote: server.buf, add: 0xFF}
      - fetch_add: {remote: server.buf, add: 1}
      - expect_send_wc: {opcode: FETCH_ADD, value: 0xFF}
      - expect_send_wc: {value: 0}
      - expect_send_wc: {value: 0xFF}
      - signal: done
expect:
  wire:
    - {op: atomic_request, atomic_opcode: 0, size: 52, add: 1, add_mask: 0x80}
    - {op: atomic_response, size: 12, value: 0xFF}
