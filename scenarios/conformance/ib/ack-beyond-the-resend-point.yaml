qpsim: 1
name: An ACK that comes while a resend is waiting is valid, and what it covers is not sent again
transport: [roce, ib]
covers: [REQ-2, REQ-8]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - send: {count: 3}
      - expect_send_wc: {count: 3}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {op: send, count: 3}
      - emit: {op: rnr_nak, psn: 0}
      - emit: {op: ack, psn: 1}
      - expect_packet: {op: send, psn: 2}
      - emit: ack
expect:
  wire:
    - {op: send, count: 4}
