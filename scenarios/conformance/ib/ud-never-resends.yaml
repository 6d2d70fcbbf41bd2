qpsim: 1
name: A datagram completes once sent, lost or not, and nothing answers it
transport: [roce, ib]
covers: [UNR-1, PKT-1]
dma_delay: 0 # it counts on when a Send begins
faults:
  - drop: {op: send, nth: 1}
hosts:
  client:
    steps:
      - create_qp: {type: ud}
      - pair: {with: server.qp}
      - send: {data: lost}
      - send: {data: kept, imm: 5}
      - expect_send_wc: {count: 2, within: 1us}
  server:
    steps:
      - create_qp: {type: ud}
      - recv: {count: 2}
      - pair: {with: client.qp}
      - expect_recv_wc: {data: kept, imm: 5}
expect:
  wire:
    - {opcode: 0x64, ack_req: false, size: 4}
    - {opcode: 0x65, ack_req: false, size: 4, imm: 5}
    - {from: client, count: 2}
    - {from: server, count: 0}
