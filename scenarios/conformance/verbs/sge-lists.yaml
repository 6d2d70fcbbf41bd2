qpsim: 1
name: SGEs are gathered and scattered in list order, across segment boundaries
covers: [VB-25]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 2KiB}
      - listen
      - recv: {sges: [{local: buf+2000, size: 2}, {local: buf, size: 0}, {local: buf, size: 1600}]}
      - accept
      - expect_recv_wc: {byte_len: 1506}
      - expect_memory: {local: buf+2000, data: de}
      - expect_memory: {local: buf, data: f}
      - expect_memory: {local: buf+1, pattern: 1500}
      - expect_memory: {local: buf+1501, data: abc}
  client:
    steps:
      - reg_mr: {name: text, data: abcdef}
      - reg_mr: {name: bulk, pattern: 1500}
      - connect: {to: server}
      - send: {sges: [{local: text+3, size: 3}, {local: bulk}, {local: text, size: 3}]}
