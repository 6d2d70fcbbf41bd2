qpsim: 1
name: A Write that ends before its DMA length is an invalid request
transport: [roce, ib]
covers: [RSP-8]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 512, access: [local_write, remote_write, remote_read, remote_atomic]}
      - recv
      - pair: {with: peer.qp, path_mtu: 256}
      - expect_async: QP_ACCESS_ERR
      - expect_recv_wc: WR_FLUSH_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: write, remote: server.buf, size: 8, dma_length: 12}
      - expect_packet: {op: nak, syndrome: 0x61, psn: 0, msn: 0}
