qpsim: 1
name: A request for an SRQ that belongs to no domain fails both QPs
transport: [roce, ib]
covers: [XRC-3]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp}
      - send: {srq: server.wrong}
      - expect_send_wc: REM_INV_REQ_ERR
      - expect_qp: ERR
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: wrong}
      - recv: {srq: wrong}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: client.qp}
      - expect_async: QP_ACCESS_ERR
      - expect_qp: ERR
expect:
  wire:
    - {opcode: 0xB1, syndrome: 0x64, psn: 0, count: 1}
