qpsim: 1
name: The timer reissues a Read for its lost last packet alone
transport: [roce, ib]
covers: [REQ-5, REQ-6]
faults:
  - drop: {op: read_response, last: true, nth: 1}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - read: {remote: server.buf, size: 600}
      - expect_send_wc: {pattern: 600}
  server:
    steps:
      - reg_mr: {name: buf, pattern: 600, access: [remote_read]}
      - pair: {with: client.qp, path_mtu: 256}
expect:
  wire:
    - {op: read_request, psn: 2, size: 88}
    - {opcode: 0x10, psn: 2, size: 88}
