qpsim: 1
name: A receive from an SRQ cannot be used again, so a broken UC message completes it in error
transport: [roce, ib]
covers: [UNR-2]
faults:
  - drop: {op: send, nth: 2}
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 600}
      - send: {data: next}
  server:
    steps:
      - create_srq: {name: pool}
      - recv: {srq: pool, count: 2}
      - create_qp: {type: uc, srq: pool}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {wr_id: 1, status: REM_ABORT_ERR}
      - expect_recv_wc: {wr_id: 2, data: next}
      - expect_qp: RTS
