qpsim: 1
name: An unsignaled request that fails completes with its error, and what is behind it is flushed in order
covers: [VB-11, VB-12, VB-13]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [remote_read]}
      - listen
      - accept
  client:
    steps:
      - recv: {size: 64, count: 2}
      - connect: {to: server}
      - read: {remote: server.buf, size: 5}
      - send: {size: 8, lkey: 0x1234, signaled: false, wr_id: 70}
      - send: {data: behind, signaled: false, wr_id: 71}
      - send: {data: behind, wr_id: 72}
      - expect_send_wc: {data: hello}
      - expect_send_wc: {qp: qp, wr_id: 70, status: LOC_PROT_ERR}
      - expect_send_wc: {wr_id: 71, status: WR_FLUSH_ERR}
      - expect_send_wc: {wr_id: 72, status: WR_FLUSH_ERR}
      - expect_recv_wc: {wr_id: 1, status: WR_FLUSH_ERR}
      - expect_recv_wc: {wr_id: 2, status: WR_FLUSH_ERR}
expect:
  wire:
    - {op: send, count: 0}
