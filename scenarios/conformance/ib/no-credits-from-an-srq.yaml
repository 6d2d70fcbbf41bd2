qpsim: 1
name: A QP on an SRQ gives no credit information
transport: [roce, ib]
covers: [RSP-11]
hosts:
  server:
    steps:
      - create_srq: {name: pool}
      - recv: {srq: pool, count: 4}
      - create_qp: {srq: pool}
      - pair: {with: peer.qp}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: send
      - expect_packet: {op: ack, syndrome: 0x1F}
