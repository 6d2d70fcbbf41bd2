qpsim: 1
name: nes does not let a peer invalidate a region that allows no remote access
covers: [RDMAP-11]
hosts:
  server:
    profile: nes
    steps:
      - reg_mr: {name: buf, size: 8}
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: REM_ACCESS_ERR}
  client:
    steps:
      - connect: {to: server}
      - send: {invalidate: server.buf}
      - expect_qp: {terminate_received: 0/1/02}
