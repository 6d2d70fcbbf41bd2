qpsim: 1
name: Each new response restarts the timer
transport: [roce, ib]
covers: [REQ-6]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, timeout: 10}
      - send: {count: 2}
      - expect_send_wc: {count: 2}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {op: send, count: 2}
      - sleep: 4ms
      - emit: {op: ack, psn: 0}
      - expect_quiet: {for: 4190us}
      - expect_packet: {op: send, psn: 1, within: 12590us}
      - emit: {op: ack, psn: 1}
