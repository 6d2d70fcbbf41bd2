qpsim: 1
name: An ACK that passes over an unanswered Read completes what is before it and restarts from the Read
transport: [roce, ib]
covers: [REQ-4]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - send: {data: before}
      - read: {remote: 0x1000, size: 4}
      - send: {data: after}
      - expect_send_wc: {opcode: SEND}
      - expect_send_wc: {opcode: RDMA_READ, data: four}
      - expect_send_wc: {opcode: SEND}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {count: 3}
      - emit: {op: ack, psn: 2}
      - expect_packet: {op: read_request, psn: 1, within: 10us}
      - emit: {op: read_response, data: four}
      - expect_packet: {op: send, psn: 2}
      - emit: ack
expect:
  wire:
    - {op: send, psn: 0, count: 1}
