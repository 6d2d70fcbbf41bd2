qpsim: 1
name: After the handshake each side's first packet is the one that the other expects
transport: [roce, ib]
covers: [CM-2]
hosts:
  client:
    steps:
      - recv
      - connect: {to: server, retry_cnt: 0}
      - send: {data: ping}
      - expect_send_wc
      - expect_recv_wc: {data: pong}
  server:
    steps:
      - recv
      - listen
      - accept
      - expect_recv_wc: {data: ping}
      - send: {data: pong}
      - expect_send_wc
expect:
  wire:
    - {op: ack, psn: 0, msn: 1, count: 2}
    - {op: nak, count: 0}
