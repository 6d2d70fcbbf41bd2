qpsim: 1
name: A sequence NAK acknowledges what is before it, and the resend starts in mid-message
transport: [roce, ib]
covers: [REQ-3]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, path_mtu: 256}
      - send: {data: one}
      - send: {size: 600}
      - expect_send_wc: {wr_id: 1, within: 1ms}
      - signal: acknowledged
      - expect_send_wc: {wr_id: 2, within: 1ms}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {op: send, count: 4}
      - emit: {op: nak, syndrome: 0x60, psn: 2}
      - expect_packet: {opcode: 0x01, psn: 2, within: 10us}
      - expect_packet: {opcode: 0x02, psn: 3, size: 88}
      - await: acknowledged
      - emit: {op: ack, psn: 3}
expect:
  wire:
    - {op: send, count: 6}
