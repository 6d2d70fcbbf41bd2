qpsim: 1
name: A connection opens and closes though each kind of packet is lost, doubled or late
faults:
  - drop: {op: [syn, syn_ack], nth: [1, 3]}
  - drop: {op: mpa_reply, nth: 1}
  - drop: {op: fin, nth: 1}
  - duplicate: {op: [mpa_request, send]}
  - delay: {op: send, nth: 1, by: 50us}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 3}
      - accept
      - expect_recv_wc: {data: one}
      - expect_recv_wc: {data: two}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    steps:
      - connect: {to: server}
      - send: {data: one}
      - send: {data: two}
      - disconnect
      - expect_cm: {event: DISCONNECTED, status: 0}
expect:
  cpl:
    - {message: PASS_ACCEPT_REQ, count: 1}
