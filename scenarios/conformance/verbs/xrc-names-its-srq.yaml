qpsim: 1
name: An XRC request completes on the CQ of the SRQ that it names, and a bad number fails both sides
covers: [VB-52]
transport: [roce, ib]
hosts:
  server:
    steps:
      - open_xrcd: {name: domain}
      - create_cq: {name: second_cq}
      - create_srq: {name: first, xrcd: domain}
      - create_srq: {name: second, xrcd: domain, cq: second_cq}
      - create_qp: {type: xrc_recv, xrcd: domain}
      - recv: {srq: first, size: 64}
      - recv: {srq: second, size: 64}
      - accept
      - expect_recv_wc: {cq: second_cq, data: to second}
      - expect_recv_wc: {cq: recv_cq, data: to first}
      - expect_async: {event: QP_ACCESS_ERR}
  client:
    steps:
      - create_qp: {type: xrc_send}
      - connect: {to: server}
      - send: {srq: server.second, data: to second}
      - send: {srq: server.first, data: to first}
      - send: {srq: 99, data: to nobody}
      - expect_send_wc: {count: 2}
      - expect_send_wc: {status: REM_INV_REQ_ERR}
