qpsim: 1
name: A DDP error reaches both applications, and TCP ends with FINs behind the Terminate
covers: [DDP-19]
faults:
  - rewrite: {from: client, op: send, set: {qn: 7}}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_sent: 1/2/01}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_received: 1/2/01}
      - expect_cm: {event: DISCONNECTED, status: 0}
expect:
  wire:
    - {from: server, op: terminate}
    - {from: server, op: fin}
    - {from: client, op: fin}
    - {op: rst, count: 0}
