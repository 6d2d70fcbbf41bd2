qpsim: 1
name: A Read of a region in another PD fails both sides
covers: [VB-19]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, data: secret, pd: other, access: [remote_read]}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_qp: {state: ERR}
  client:
    steps:
      - connect: {to: server}
      - read: {remote: server.buf, size: 6}
      - expect_send_wc: {status: REM_ACCESS_ERR, only: [roce, ib]}
      - expect_qp: {state: ERR}
expect:
  wire:
    - {op: read_response, count: 0}
