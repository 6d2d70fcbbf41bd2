qpsim: 1
name: When both ends find a fault at once, each sends one Terminate and both close
covers: [DDP-17]
dma_delay: 0 # it counts on when a Send begins
chaos: false # it counts on when a packet comes
hosts:
  server:
    steps:
      - listen
      - accept
      - await: ready
      - send: {data: no buffer}
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_sent: 1/2/02}
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    steps:
      - connect: {to: server}
      - write: {rkey: 0x100}
      - sleep: 1ms
      - signal: ready
      - send: {data: no buffer}
      - expect_async: {event: QP_FATAL}
      - expect_qp: {state: ERR, terminate_sent: 1/2/02}
      - expect_cm: {event: DISCONNECTED, status: 0}
expect:
  wire:
    - {op: terminate, count: 2}
    - {op: rst, count: 0}
