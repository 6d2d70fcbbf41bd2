qpsim: 1
name: An empty Read or Write succeeds with any R_Key
transport: [roce, ib]
covers: [RSP-9]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - write: {rkey: 0xBAD, size: 0}
      - write: {rkey: 0xBAD, size: 0, imm: 1}
      - read: {rkey: 0xBAD, size: 0}
      - expect_send_wc: {count: 3}
  server:
    steps:
      - recv
      - pair: {with: client.qp}
      - expect_recv_wc: {imm: 1, byte_len: 0}
expect:
  wire:
    - {opcode: 0x10, psn: 2, size: 0, count: 1}
