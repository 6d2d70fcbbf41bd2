qpsim: 1
name: After a lost RTU, data completes without ESTABLISHED, and a DREQ gives DISCONNECTED alone
transport: roce
chaos: false
faults:
  - drop: {op: cm_rtu}
hosts:
  server:
    profile: rxe
    steps:
      - recv
      - listen
      - accept: {wait: false}
      - expect_recv_wc: {byte_len: 5}
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: server
      - send: {size: 5}
      - expect_send_wc
      - disconnect
      - expect_cm: DISCONNECTED
