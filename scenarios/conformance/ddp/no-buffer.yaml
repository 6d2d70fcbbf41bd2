qpsim: 1
name: Even an empty Send ends the stream if no receive is posted, after it has succeeded at its sender
covers: [DDP-13, RDMAP-10, VB-65, 1/2/02]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
  client:
    steps:
      - connect: {to: server}
      - send
      - expect_send_wc: {status: SUCCESS}
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_received: 1/2/02}
expect:
  wire:
    - {op: terminate, payload: "1202C000 0012 4143 00000000 00000000 00000001 00000000"}
    - {op: send, count: 1}
