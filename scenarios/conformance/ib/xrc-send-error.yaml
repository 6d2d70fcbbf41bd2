qpsim: 1
name: A send error takes an XRC initiator to ERR
transport: [roce, ib]
covers: [QP-4]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: peer.qp}
      - send: {srq: 1, size: 8, lkey: 0xBAD}
      - expect_send_wc: LOC_PROT_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_quiet: {for: 1ms}
