qpsim: 1
name: Credits that come in a duplicate ACK let a Send go at full speed
transport: [roce, ib]
covers: [REQ-11]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, path_mtu: 256}
      - send
      - expect_send_wc
      - sleep: 1ms
      - send: {size: 600}
      - expect_send_wc
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: send
      - emit: {op: ack, syndrome: 0}
      - emit: {op: ack, syndrome: 1}
      - expect_packet: {op: send, psn: 1}
      - expect_packet: {op: send, count: 2, within: 10us}
      - emit: ack
