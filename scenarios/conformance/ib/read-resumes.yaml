qpsim: 1
name: A Read that loses its third packet is reissued for the remainder, which starts with a First
transport: [roce, ib]
covers: [REQ-5, RSP-5]
faults:
  - drop: {op: read_response, nth: 3}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - read: {remote: server.buf, size: 1200}
      - expect_send_wc: {pattern: 1200}
  server:
    steps:
      - reg_mr: {name: buf, pattern: 1200, access: [remote_read]}
      - pair: {with: client.qp, path_mtu: 256}
expect:
  wire:
    - {op: read_request, psn: 0, size: 1200}
    - {op: read_request, psn: 2, size: 688}
    - {opcode: 0x0D, psn: 2}
    - {opcode: 0x0F, psn: 4, size: 176}
    - {op: read_request, count: 2}
    - {op: read_response, psn: 1, count: 1}
