qpsim: 1
name: A Terminate that is lost is sent again, and the FIN does not overtake it
faults:
  - drop: {op: terminate, nth: 1}
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    steps:
      - connect: {to: server}
      - send: {data: no buffer}
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_received: 1/2/02}
expect:
  wire:
    - {op: terminate, count: 2}
