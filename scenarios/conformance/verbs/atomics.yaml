qpsim: 1
name: An atomic returns the old value, and a compare that fails succeeds and changes nothing
covers: [VB-31]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: word, hex: "0500000000000000", access: [local_write, remote_atomic]}
      - accept
      - await: done
      - expect_memory: {local: word, hex: "0900000000000000"}
  client:
    steps:
      - connect: {to: server}
      - fetch_add: {remote: server.word, add: 2}
      - cmp_swap: {remote: server.word, compare: 5, swap: 100}
      - cmp_swap: {remote: server.word, compare: 7, swap: 9}
      - expect_send_wc: {opcode: FETCH_ADD, value: 5}
      - expect_send_wc: {opcode: COMP_SWAP, value: 7, count: 2}
      - signal: done
