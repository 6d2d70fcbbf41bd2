qpsim: 1
name: Without credits a Send goes one packet at a time, each asking for an ACK, while a Write is not slowed
transport: [roce, ib]
covers: [REQ-13]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, path_mtu: 256}
      - send
      - expect_send_wc
      - write: {remote: 0x1000, size: 300}
      - send: {size: 600}
      - expect_send_wc: {count: 2}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: send
      - emit: {op: ack, syndrome: 0}
      - expect_packet: {op: write, count: 2}
      - expect_packet: {op: send, psn: 3, ack_req: true}
      - expect_quiet: {for: 1ms}
      - emit: {op: ack, syndrome: 0}
      - expect_packet: {op: send, psn: 4, ack_req: true}
      - expect_quiet: {for: 1ms}
      - emit: {op: ack, syndrome: 0}
      - expect_packet: {op: send, psn: 5, last: true}
      - emit: {op: ack, syndrome: 0}
