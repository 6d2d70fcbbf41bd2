qpsim: 1
name: A bad R_Key fails the receive that its Write with Immediate has taken, and raises no event
transport: [roce, ib]
covers: [RSP-8]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - write: {rkey: 0xBAD, size: 4, imm: 1}
      - expect_send_wc: REM_ACCESS_ERR
  server:
    steps:
      - create_srq: {name: pool}
      - recv: {srq: pool}
      - create_qp: {srq: pool}
      - pair: {with: client.qp}
      - expect_recv_wc: LOC_ACCESS_ERR
      - expect_qp: ERR
      # QP_ACCESS_ERR would be ahead of this.
      - expect_async: QP_LAST_WQE_REACHED
expect:
  wire:
    - {op: nak, syndrome: 0x62}
