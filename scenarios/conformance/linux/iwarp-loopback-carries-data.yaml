qpsim: 1
name: Under standard, a host connects to its own listener and sends to itself
hosts:
  node:
    steps:
      - listen
      - create_qp: {name: inner}
      - recv: {qp: inner}
      - connect: {to: node, wait: false}
      - accept: {qp: inner}
      - expect_cm: {qp: qp, event: ESTABLISHED}
      - send: {data: hello}
      - expect_recv_wc: {qp: inner, data: hello}
