qpsim: 1
name: A reset in place of a packet flushes both ends
covers: [MPA-23]
faults:
  - reset: {from: client, op: send, nth: 2}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: arrives}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - send: {data: arrives}
      - sleep: 1ms
      - send: {data: does not}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
expect:
  cpl:
    - {host: server, message: ABORT_REQ_RSS, count: 2}
    - {host: server, message: ABORT_RPL, cmd: 1, count: 1}
