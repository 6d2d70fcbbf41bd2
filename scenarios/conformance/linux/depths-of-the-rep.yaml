qpsim: 1
name: The connecting side takes its Read depths from the REP, though it asked for less
transport: [roce, ib]
hosts:
  server:
    steps:
      - accept: {ird: 6, ord: 5}
  client:
    steps:
      - connect: {to: server, ird: 2, ord: 1}
      - expect_qp: {max_rd_atomic: 6, max_dest_rd_atomic: 5}
