qpsim: 1
name: Sequence NAKs and timeouts are paid from the same count
transport: [roce, ib]
covers: [REQ-7, REQ-3]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, retry_cnt: 2}
      - send
      - expect_send_wc: RETRY_EXC_ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: send
      - emit: {op: nak, syndrome: 0x60}
      - expect_packet: {op: send, count: 2}
      - emit: {op: nak, syndrome: 0x60}
expect:
  wire:
    - {op: send, count: 3}
