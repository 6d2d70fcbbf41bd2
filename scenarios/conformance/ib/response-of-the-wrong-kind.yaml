qpsim: 1
name: An atomic's response to a Read is BAD_RESP_ERR
transport: [roce, ib]
covers: [REQ-14]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - read: {remote: 0x1000, size: 8}
      - send
      - expect_send_wc: BAD_RESP_ERR
      - expect_send_wc: WR_FLUSH_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {count: 2}
      - emit: {op: atomic_response, psn: 0}
