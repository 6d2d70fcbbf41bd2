qpsim: 1
name: UC takes an Only at any PSN, and answers neither AckReq nor a gap
transport: [roce, ib]
covers: [UNR-1, UNR-2]
hosts:
  server:
    steps:
      - create_qp: {type: uc}
      - recv: {count: 2}
      - pair: {with: peer.qp}
      - expect_recv_wc: {data: far}
      - expect_recv_wc: {data: back}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, psn: 1000, ack_req: true, data: far}
      - emit: {op: send, psn: 1001, last: false}
      - emit: {op: send, psn: 1003, first: false, ack_req: true, data: after a gap}
      - emit: {op: send, psn: 3, ack_req: true, data: back}
      - expect_quiet: {for: 1ms}
