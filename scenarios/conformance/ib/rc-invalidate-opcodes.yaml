qpsim: 1
name: RC Sends with Invalidate carry the key on the last packet
transport: [roce, ib]
covers: [PKT-1, RSP-12]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 300, invalidate: server.one}
      - send: {size: 8, invalidate: server.two}
      - write: {remote: server.one, size: 8}
      - expect_send_wc: {count: 2}
      - expect_send_wc: REM_ACCESS_ERR
  server:
    steps:
      - reg_mr: {name: one, size: 8, access: [local_write, remote_write], fast_reg: true}
      - reg_mr: {name: two, size: 8, access: [local_write, remote_write], fast_reg: true}
      - recv: {count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 300, invalidated: true}
      - expect_recv_wc: {pattern: 8, invalidated: true}
expect:
  wire:
    - {opcode: 0x00, size: 256}
    - {opcode: 0x16, size: 44}
    - {opcode: 0x17, size: 8}
