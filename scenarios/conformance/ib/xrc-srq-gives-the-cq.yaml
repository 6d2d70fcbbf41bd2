qpsim: 1
name: Each XRC SRQ supplies its own receives and completes them on its own CQ
transport: [roce, ib]
covers: [XRC-2]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp}
      - send: {srq: server.odd, data: one}
      - send: {srq: server.even, data: two}
      - send: {srq: server.odd, data: three}
      - expect_send_wc: {count: 3}
  server:
    steps:
      - open_xrcd: {name: job}
      - create_cq: {name: odds}
      - create_cq: {name: evens}
      - create_srq: {name: odd, xrcd: job, cq: odds}
      - create_srq: {name: even, xrcd: job, cq: evens}
      - recv: {srq: odd, count: 2, wr_id: 10}
      - recv: {srq: even, wr_id: 20}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: client.qp}
      - expect_recv_wc: {cq: evens, wr_id: 20, data: two}
      - expect_recv_wc: {cq: odds, wr_id: 10, data: one}
      - expect_recv_wc: {cq: odds, wr_id: 11, data: three}
