qpsim: 1
name: A retry_cnt of 7 means for ever
transport: roce
chaos: false
faults:
  - drop: {op: send, nth: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
hosts:
  server:
    profile: rxe
    steps:
      - recv
      - listen
      - accept
      - expect_recv_wc: {byte_len: 8}
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: {to: server, retry_cnt: 7, timeout: 13}
      - send: {size: 8}
      - expect_send_wc
      - disconnect
      - expect_cm: DISCONNECTED
