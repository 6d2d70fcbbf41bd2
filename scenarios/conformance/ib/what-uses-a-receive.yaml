qpsim: 1
name: A Write, a Read and an atomic leave the receive for the Write with Immediate
transport: [roce, ib]
covers: [RSP-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp, rnr_retry: 0}
      - write: {remote: server.buf, size: 8}
      - read: {remote: server.buf, size: 8}
      - fetch_add: {remote: server.buf, add: 1}
      - write: {remote: server.buf, data: last, imm: 9}
      - send
      - expect_send_wc: {count: 4}
      - expect_send_wc: RNR_RETRY_EXC_ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write, remote_read, remote_atomic]}
      - reg_mr: {name: inbox, size: 8}
      - recv: {local: inbox}
      - pair: {with: client.qp}
      - expect_recv_wc: {wr_id: 1, opcode: RECV_RDMA_WITH_IMM, imm: 9, byte_len: 4}
      - expect_memory: {local: inbox, zeros: 8}
