qpsim: 1
name: A PSN 2^23 ahead is out of sequence, and one more is a duplicate
transport: [roce, ib]
covers: [RSP-1, RSP-4]
hosts:
  server:
    steps:
      - pair: {with: peer.qp}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: write}
      - expect_packet: {op: ack, psn: 0}
      - emit: {op: write, psn: 0x800002}
      - expect_packet: {op: ack, psn: 0}
      - emit: {op: write, psn: 0x800001}
      - expect_packet: {op: nak, syndrome: 0x60, psn: 1}
