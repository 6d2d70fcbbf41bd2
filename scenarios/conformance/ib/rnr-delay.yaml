qpsim: 1
name: A resend after an RNR NAK waits as long as its code says, and code 0 is the longest
transport: [roce, ib]
covers: [REQ-8]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, timeout: 8, retry_cnt: 0}
      - send: {data: hello}
      - expect_send_wc
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: send
      - emit: {op: rnr_nak, syndrome: 0x34}
      - expect_quiet: {for: 10240us}
      - expect_packet: {op: send, psn: 0, within: 1ms}
      - emit: {op: rnr_nak, syndrome: 0x20}
      - expect_quiet: {for: 655360us}
      - expect_packet: {op: send, psn: 0, within: 1ms}
      - emit: ack
