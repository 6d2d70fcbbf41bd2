qpsim: 1
name: With both keys bad a Write fails locally, and a Read or an atomic remotely
covers: [VB-21]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - accept
      - accept: {qp: b}
      - accept: {qp: c}
  client:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - connect: {to: server}
      - connect: {qp: b, to: server}
      - connect: {qp: c, to: server}
      - write: {rkey: 0x1234, lkey: 0x1234, size: 8}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - read: {qp: b, rkey: 0x1234, lkey: 0x1234, size: 8}
      - expect_send_wc: {status: REM_ACCESS_ERR}
      - fetch_add: {qp: c, rkey: 0x1234, lkey: 0x1234, add: 1}
      - expect_send_wc: {status: REM_ACCESS_ERR}
