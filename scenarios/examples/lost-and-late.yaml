qpsim: 1
name: A dropped, a doubled and a delayed packet do not reach the application
faults:
  - drop: {from: client, op: send, nth: 2}
  - duplicate: {from: client, op: send, nth: 4}
  - delay: {from: client, op: send, nth: 6, by: 50us}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 4KiB, count: 10}
      - accept
      - expect_recv_wc: {pattern: 3000, count: 10}
  client:
    steps:
      - connect: {to: server}
      - send: {size: 3000, count: 10}
      - expect_send_wc: {count: 10}
expect:
  metrics:
    qpsim.drops{reason=fault}: 1
    qpsim.retransmissions: {min: 1}
