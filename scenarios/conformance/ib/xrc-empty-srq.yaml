qpsim: 1
name: An empty XRC SRQ draws an RNR NAK, however full its neighbour is
transport: [roce, ib]
covers: [XRC-2, RSP-7]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp, rnr_retry: 0}
      - send: {srq: server.empty}
      - expect_send_wc: RNR_RETRY_EXC_ERR
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: full, xrcd: job}
      - create_srq: {name: empty, xrcd: job}
      - recv: {srq: full}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: client.qp}
      - expect_quiet: {for: 1ms}
