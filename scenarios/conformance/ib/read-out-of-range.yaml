qpsim: 1
name: A Read that passes the end of its region is an access error
transport: [roce, ib]
covers: [RSP-8, REQ-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - read: {remote: server.buf+9, size: 8}
      - expect_send_wc: REM_ACCESS_ERR
      - expect_qp: ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: client.qp}
      - expect_async: QP_ACCESS_ERR
      - expect_qp: ERR
expect:
  wire:
    - {op: nak, syndrome: 0x62, psn: 0, count: 1}
    - {from: client, count: 1}
    - {from: server, count: 1}
