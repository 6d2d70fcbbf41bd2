qpsim: 1
name: With rnr_retry 7 a Write with Immediate waits as long as it takes for a receive
covers: [VB-42]
transport: [roce, ib]
hosts:
  server:
    steps:
      - pair: client.qp
      - sleep: 20ms
      - recv: {size: 8}
      - expect_recv_wc: {imm: 1}
  client:
    steps:
      - pair: {with: server.qp, rnr_retry: 7}
      - write: {rkey: 0x100, imm: 1}
      - expect_send_wc
expect:
  wire:
    - {op: rnr_nak, count: {min: 9}}
