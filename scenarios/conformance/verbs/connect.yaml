qpsim: 1
name: A connect shows as a request at the listener, and then as ESTABLISHED at both ends
covers: [VB-54]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - listen
      - expect_cm: {listener: listener, event: CONNECT_REQUEST}
      - accept: {wait: false}
      - expect_cm: {qp: qp, event: ESTABLISHED}
      - expect_qp: {state: RTS}
  client:
    steps:
      - connect: {to: server, wait: false}
      - expect_cm: {qp: qp, event: ESTABLISHED}
      - expect_qp: {state: RTS}
