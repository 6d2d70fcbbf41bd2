qpsim: 1
name: The connection manager joins an XRC initiator to a target
transport: [roce, ib]
covers: [CM-2, XRC-2]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - connect: server
      - send: {srq: server.pool, data: hello}
      - expect_send_wc
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: pool, xrcd: job}
      - recv: {srq: pool}
      - create_qp: {type: xrc_recv, xrcd: job}
      - listen
      - accept
      - expect_recv_wc: {srq: pool, data: hello}
expect:
  wire:
    - {opcode: 0xA4, psn: 0, count: 1}
