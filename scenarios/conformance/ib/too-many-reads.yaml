qpsim: 1
name: A Read beyond max_dest_rd_atomic is an invalid request, and the one before it is still answered
transport: [roce, ib]
covers: [RSP-8]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256, max_rd_atomic: 2}
      - read: {remote: server.buf, size: 16KiB, count: 2}
      - expect_send_wc: {pattern: 16KiB}
      - expect_send_wc: REM_INV_REQ_ERR
  server:
    steps:
      - reg_mr: {name: buf, pattern: 16KiB, access: [remote_read]}
      - pair: {with: client.qp, path_mtu: 256, max_dest_rd_atomic: 1}
      - expect_async: QP_ACCESS_ERR
      - expect_qp: ERR
expect:
  wire:
    - {op: nak, syndrome: 0x61, psn: 64, msn: 1}
