qpsim: 1
name: UD takes datagrams in any order, and a duplicate twice
transport: [roce, ib]
covers: [UNR-1]
hosts:
  server:
    steps:
      - create_qp: {type: ud}
      - recv: {count: 3}
      - pair: {with: peer.qp}
      - expect_recv_wc: {data: nine}
      - expect_recv_wc: {data: two, count: 2}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, psn: 9, data: nine, ack_req: true}
      - emit: {op: send, psn: 2, data: two, count: 2}
      - expect_quiet: {for: 1ms}
