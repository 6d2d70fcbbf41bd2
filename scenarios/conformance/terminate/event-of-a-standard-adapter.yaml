qpsim: 1
name: An injected event takes the standard's cause on a standard adapter
covers: [1/1/02]
faults:
  - adapter_event: {host: server, event: AMP_BAD_PD, op: write, nth: 2}
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf, data: one}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, data: one}
      - write: {remote: server.buf, data: two}
      - expect_qp: {terminate_received: 1/1/02}
