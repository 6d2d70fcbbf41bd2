qpsim: 1
name: An ACK carries the receives that are left, rounded down to a credit code
transport: [roce, ib]
covers: [RSP-11]
hosts:
  server:
    steps:
      - recv: {count: 7}
      - pair: {with: peer.qp}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: send
      - expect_packet: {op: ack, syndrome: 5}
      - emit: send
      - expect_packet: {op: ack, syndrome: 4}
      - emit: send
      - expect_packet: {op: ack, syndrome: 4}
      - emit: send
      - expect_packet: {op: ack, syndrome: 3}
