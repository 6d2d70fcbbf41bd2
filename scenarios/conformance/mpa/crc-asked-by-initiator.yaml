qpsim: 1
name: The initiator alone turns CRC on, for both directions
covers: [MPA-7]
faults:
  - corrupt: {from: client, op: send, nth: 2}
hosts:
  server:
    device: {mpa: {crc: false}}
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: ping}
      - send: {data: pong}
      - expect_async: {event: QP_FATAL}
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - send: {data: ping}
      - expect_recv_wc: {data: pong}
      - send: {data: damaged}
      - expect_qp: {terminate_received: 2/0/02}
