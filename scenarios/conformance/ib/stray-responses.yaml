qpsim: 1
name: Unsolicited, stale and reserved responses complete nothing and break nothing
transport: [roce, ib]
covers: [REQ-11]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - await: unsolicited
      - send: {count: 2}
      - expect_send_wc: {wr_id: 1}
      - expect_quiet: {for: 1ms}
      - signal: unmoved
      - expect_send_wc: {wr_id: 2}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - emit: {op: ack, psn: 0}
      - emit: {op: read_response, psn: 0, size: 4}
      - sleep: 10us
      - signal: unsolicited
      - expect_packet: {op: send, count: 2}
      - emit: {op: ack, psn: 0}
      - emit: {op: nak, syndrome: 0x62, psn: 0}
      - emit: {op: ack, psn: 2}
      - emit: {op: ack, syndrome: 0x40, psn: 1}
      - emit: {op: nak, syndrome: 0x65, psn: 1}
      - emit: {op: ack, syndrome: 0x80, psn: 1}
      - await: unmoved
      - emit: {op: ack, psn: 1}
expect:
  wire:
    - {op: send, count: 2}
