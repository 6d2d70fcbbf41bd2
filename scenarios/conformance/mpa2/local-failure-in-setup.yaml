qpsim: 1
name: An initiator whose QP has failed by the time of the Reply terminates with MPA error 5
covers: [MPA2-13, 2/0/05]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_qp: {terminate_received: 2/0/05}
  client:
    device: {mpa: {revision: 2}}
    steps:
      - connect: {to: server, wait: false}
      - modify_qp: {state: ERR}
      - expect_cm: {event: CONNECT_ERROR}
