qpsim: 1
name: More requests complete than their CQ holds
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - create_cq: {name: small, depth: 2}
      - create_qp: {name: qp, recv_cq: small}
      - recv: {count: 3}
      - accept
      - sleep: 1ms
      - expect_recv_wc: {cq: small, count: 3}
  client:
    steps:
      - connect: server
      - send: {data: hello, count: 3}
