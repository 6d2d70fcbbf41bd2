qpsim: 1
name: Only the last packet of a Send or of a Write with Immediate carries SE
transport: [roce, ib]
covers: [PKT-6]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 600, solicited: true}
      - write: {remote: server.buf, size: 600, imm: 1, solicited: true}
      - write: {remote: server.buf, size: 600, solicited: true}
      - send: {size: 8}
      - expect_send_wc: {count: 4}
  server:
    steps:
      - reg_mr: {name: buf, size: 600, access: [local_write, remote_write]}
      - recv: {count: 3}
      - pair: {with: client.qp, path_mtu: 256}
expect:
  wire:
    - {opcode: 0x02, solicited: true}
    - {opcode: 0x09, solicited: true}
    - {solicited: true, count: 2}
