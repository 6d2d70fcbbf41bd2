qpsim: 1
name: Each message may use the whole RNR count
transport: [roce, ib]
covers: [REQ-9]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, rnr_retry: 1}
      - send
      - expect_send_wc
      - send
      - expect_send_wc
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {psn: 0}
      - emit: rnr_nak
      - expect_packet: {psn: 0}
      - emit: ack
      - expect_packet: {psn: 1}
      - emit: rnr_nak
      - expect_packet: {psn: 1}
      - emit: ack
