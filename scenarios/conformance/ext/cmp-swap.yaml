qpsim: 1
name: CmpSwap compares and swaps only the masked bits, and a failed compare changes nothing
covers: [EXT-1, VB-31]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, hex: "3412000000000000", access: [local_write, remote_atomic]}
      - listen
      - accept
      - await: done
      - expect_memory: {local: buf, hex: "0700000000000000"}
  client:
    steps:
      - connect: {to: server}
      - cmp_swap: {remote: server.buf, compare: 0x34, swap: 1}
      - cmp_swap: {remote: server.buf, compare: 0x34, compare_mask: 0xFF, swap: 0xABCD, swap_mask: 0xFF00}
      - cmp_swap: {remote: server.buf, compare: 0xAB34, swap: 7}
      - expect_send_wc: {opcode: COMP_SWAP, value: 0x1234, count: 2}
      - expect_send_wc: {value: 0xAB34}
      - signal: done
expect:
  wire:
    - {op: atomic_request, atomic_opcode: 2, count: 3}
