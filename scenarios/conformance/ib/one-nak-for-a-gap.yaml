qpsim: 1
name: A gap draws one NAK with the expected PSN, duplicates are still answered, and the next gap draws another
transport: [roce, ib]
covers: [RSP-1, RSP-4]
hosts:
  server:
    steps:
      - recv: {count: 3}
      - pair: {with: peer.qp}
      - expect_recv_wc: {data: zero}
      - expect_recv_wc: {data: one}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, data: zero}
      - expect_packet: ack
      - emit: {op: send, psn: 3}
      - expect_packet: {op: nak, syndrome: 0x60, psn: 1, msn: 1}
      - emit: {op: send, psn: 2}
      - emit: {op: send, psn: 4}
      - expect_quiet: {for: 1ms}
      - emit: {op: send, psn: 0}
      - expect_packet: {op: ack, psn: 0}
      - emit: {op: send, psn: 1, data: one}
      - expect_packet: {op: ack, psn: 1}
      - emit: {op: send, psn: 3}
      - expect_packet: {op: nak, syndrome: 0x60, psn: 2}
