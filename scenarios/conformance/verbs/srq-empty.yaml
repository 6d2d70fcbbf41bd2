qpsim: 1
name: A Send that finds its SRQ empty ends the stream
covers: [DDP-13]
hosts:
  server:
    steps:
      - create_srq: {name: shared}
      - create_qp: {srq: shared}
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_async: {event: QP_LAST_WQE_REACHED}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
      - expect_qp: {terminate_received: 1/2/02}
