qpsim: 1
name: An atomic that the QP's access flags leave out is an invalid request
transport: [roce, ib]
covers: [RSP-8, REQ-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - await: ready
      - fetch_add: {remote: server.buf, add: 1}
      - expect_send_wc: REM_INV_REQ_ERR
      - expect_qp: ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: client.qp}
      - modify_qp: {state: RTS, qp_access_flags: [remote_write, remote_read]}
      - signal: ready
      - expect_async: QP_REQ_ERR
      - expect_qp: ERR
      - expect_memory: {local: buf, zeros: 16}
expect:
  wire:
    - {op: nak, syndrome: 0x61, psn: 0, count: 1}
    - {from: client, count: 1}
    - {from: server, count: 1}
