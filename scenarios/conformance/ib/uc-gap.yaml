qpsim: 1
name: A UC message that loses a Middle, a Last or a First is lost whole, and its receive is used again
transport: [roce, ib]
covers: [UNR-2]
faults:
  - drop: {op: send, nth: [2, 6, 10]}
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 601}
      - send: {size: 602}
      - send: {size: 603}
      - send: {size: 604}
      - send: {data: only}
      - expect_send_wc: {count: 5}
  server:
    steps:
      - create_qp: {type: uc}
      - recv: {count: 3}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {wr_id: 1, pattern: 603}
      - expect_recv_wc: {wr_id: 2, data: only}
      - expect_quiet: {for: 1ms}
