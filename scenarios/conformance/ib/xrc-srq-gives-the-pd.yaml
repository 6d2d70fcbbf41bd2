qpsim: 1
name: A key works through an SRQ of its own PD, and not through another of the same domain
transport: [roce, ib]
covers: [XRC-2]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp}
      - write: {srq: server.owner, remote: server.buf, data: good}
      - read: {srq: server.owner, remote: server.buf, size: 4}
      - fetch_add: {srq: server.owner, remote: server.buf+8, add: 1}
      - write: {srq: server.neighbour, remote: server.buf, data: evil}
      - expect_send_wc: {count: 3}
      - expect_send_wc: REM_ACCESS_ERR
  server:
    steps:
      - open_xrcd: {name: job}
      - alloc_pd: {name: private}
      - reg_mr: {name: buf, size: 16, pd: private, access: [local_write, remote_write, remote_read, remote_atomic]}
      - create_srq: {name: owner, xrcd: job, pd: private}
      - create_srq: {name: neighbour, xrcd: job}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: client.qp}
      - expect_async: QP_ACCESS_ERR
      - expect_memory: {local: buf, data: good}
