qpsim: 1
name: A peer cannot invalidate a region that another stream uses too
covers: [RDMAP-12, 0/2/09]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: still here, access: [remote_read]}
      - create_qp: {name: other}
      - listen
      - recv: {size: 64}
      - accept
      - accept: {qp: other}
      - expect_async: {event: QP_FATAL}
  client:
    steps:
      - create_qp: {name: other}
      - connect: {to: server}
      - connect: {qp: other, to: server}
      - send: {invalidate: server.buf}
      - expect_qp: {terminate_received: 0/2/09}
      - read: {qp: other, remote: server.buf, size: 10}
      - expect_send_wc: {qp: other, data: still here}
