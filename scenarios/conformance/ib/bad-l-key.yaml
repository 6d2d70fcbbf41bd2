qpsim: 1
name: An unsignalled Send with a bad L_Key fails after those before it, and those after it are flushed in order
transport: [roce, ib]
covers: [REQ-14, QP-4]
hosts:
  client:
    steps:
      - reg_mr: {name: buf, size: 16}
      - pair: {with: server.qp}
      - send: {data: good}
      - send: {local: buf, size: 16, lkey: 0xBAD, signaled: false}
      - send: {count: 2, signaled: false}
      - expect_send_wc: {wr_id: 1}
      - expect_send_wc: {wr_id: 2, status: LOC_PROT_ERR}
      - expect_send_wc: {wr_id: 3, status: WR_FLUSH_ERR}
      - expect_send_wc: {wr_id: 4, status: WR_FLUSH_ERR}
      - expect_qp: ERR
  server:
    steps:
      - recv: {count: 4}
      - pair: {with: client.qp}
      - expect_recv_wc: {data: good}
expect:
  wire:
    - {op: send, count: 1}
