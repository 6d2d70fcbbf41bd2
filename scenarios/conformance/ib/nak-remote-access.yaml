qpsim: 1
name: NAK 0x62 completes what is before it, fails its request with REM_ACCESS_ERR, and is not retried
transport: [roce, ib]
covers: [REQ-10, REQ-14]
hosts:
  client:
    steps:
      - pair: {with: peer.qp}
      - send
      - send: {count: 2, signaled: false}
      - expect_send_wc: {wr_id: 1}
      - expect_send_wc: {wr_id: 2, status: REM_ACCESS_ERR}
      - expect_send_wc: {wr_id: 3, status: WR_FLUSH_ERR}
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: {op: send, count: 3}
      - emit: {op: nak, syndrome: 0x62, psn: 1}
expect:
  wire:
    - {op: send, count: 3}
