qpsim: 1
name: A Read Response that ends early is LOC_LEN_ERR
transport: [roce, ib]
covers: [REQ-14]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - read: {remote: 0x1000, size: 8}
      - expect_send_wc: LOC_LEN_ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: read_request
      - emit: {op: read_response, size: 4}
