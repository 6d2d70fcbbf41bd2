qpsim: 1
name: A broken UC Write costs no receive, not even one that a dropped Send has left with the QP
transport: [roce, ib]
covers: [UNR-2, RSP-10]
faults:
  - drop: {op: write, nth: 2}
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 17}
      - write: {remote: server.buf, size: 600}
      - send: {data: fits}
  server:
    steps:
      - reg_mr: {name: buf, size: 600, access: [local_write, remote_write]}
      - create_srq: {name: pool}
      - recv: {srq: pool, size: 16, count: 2}
      - create_qp: {type: uc, srq: pool}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {wr_id: 1, data: fits}
