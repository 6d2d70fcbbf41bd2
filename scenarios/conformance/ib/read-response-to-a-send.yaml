qpsim: 1
name: A Read Response to a Send is BAD_RESP_ERR
transport: [roce, ib]
covers: [REQ-14]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - send: {size: 8}
      - expect_send_wc: BAD_RESP_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: send
      - emit: {op: read_response, size: 8}
