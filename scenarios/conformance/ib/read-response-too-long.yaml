qpsim: 1
name: A Read Response of the wrong length is LOC_LEN_ERR, and nothing lands past the sink
transport: [roce, ib]
covers: [REQ-14]
hosts:
  client:
    steps:
      - reg_mr: {name: buf, size: 16}
      - pair: {with: peer.qp}
      - read: {remote: 0x1000, local: buf, size: 8}
      - expect_send_wc: LOC_LEN_ERR
      - expect_memory: {local: buf+8, zeros: 8}
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: read_request
      - emit: {op: read_response, size: 12}
