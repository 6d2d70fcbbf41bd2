qpsim: 1
name: An atomic off an 8-byte boundary is an invalid request
transport: [roce, ib]
covers: [RSP-8, REQ-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - fetch_add: {remote: server.buf+4, add: 1}
      - expect_send_wc: REM_INV_REQ_ERR
      - expect_qp: ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: client.qp}
      - expect_async: QP_ACCESS_ERR
      - expect_qp: ERR
      - expect_memory: {local: buf, zeros: 16}
expect:
  wire:
    - {op: nak, syndrome: 0x61, psn: 0, count: 1}
    - {from: client, count: 1}
    - {from: server, count: 1}
