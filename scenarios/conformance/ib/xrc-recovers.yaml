qpsim: 1
name: Resent XRC packets name their SRQ too
transport: [roce, ib]
covers: [XRC-1, REQ-3, REQ-5]
faults:
  - drop: {op: send, nth: 2}
  - drop: {op: read_response, nth: 2}
hosts:
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {srq: server.pool, size: 600}
      - expect_send_wc
      - read: {srq: server.pool, remote: server.buf, size: 600}
      - expect_send_wc: {pattern: 600}
  server:
    steps:
      - open_xrcd: {name: job}
      - reg_mr: {name: buf, pattern: 600, access: [remote_read]}
      - create_srq: {name: pool, xrcd: job}
      - recv: {srq: pool}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {srq: pool, pattern: 600}
expect:
  wire:
    - {opcode: 0xB1, syndrome: 0x60, psn: 1}
    - {opcode: 0xA1, psn: 1}
    - {opcode: 0xAC, psn: 4, size: 344}
