qpsim: 1
name: XRC Sends with Invalidate carry the key on the last packet
transport: [roce, ib]
covers: [PKT-1, RSP-12, XRC-1]
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {srq: server.pool, size: 300, invalidate: server.one}
      - send: {srq: server.pool, size: 8, invalidate: server.two}
      - write: {srq: server.pool, remote: server.one, size: 8}
      - expect_send_wc: {count: 2}
      - expect_send_wc: REM_ACCESS_ERR
  server:
    steps:
      - open_xrcd: {name: job}
      - create_srq: {name: pool, xrcd: job}
      - create_qp: {type: xrc_recv, xrcd: job}
      - reg_mr: {name: one, size: 8, access: [local_write, remote_write], fast_reg: true}
      - reg_mr: {name: two, size: 8, access: [local_write, remote_write], fast_reg: true}
      - recv: {srq: pool, count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {srq: pool, pattern: 300, invalidated: true}
      - expect_recv_wc: {srq: pool, pattern: 8, invalidated: true}
expect:
  wire:
    - {opcode: 0xA0, size: 256}
    - {opcode: 0xB6, size: 44}
    - {opcode: 0xB7, size: 8}
    - {from: client, xrc_srq: 1, count: 4}
    - {from: server, xrc_srq: 1, count: 0}
