qpsim: 1
name: Reads and atomics share max_rd_atomic, and the next leaves when one is answered
transport: [roce, ib]
covers: [REQ-12]
hosts:
  client:
    steps:
      - pair: {with: peer.qp, max_rd_atomic: 2}
      - read: {remote: 0x1000, size: 4}
      - fetch_add: {remote: 0x1000, add: 1}
      - read: {remote: 0x2000, size: 4}
      - expect_send_wc: {count: 3}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: read_request
      - expect_packet: atomic_request
      - expect_quiet: {for: 1ms}
      - emit: {op: read_response, psn: 0, size: 4}
      - expect_packet: {op: read_request, va: 0x2000, within: 10us}
      - emit: {op: atomic_response, psn: 1}
      - emit: {op: read_response, psn: 2, size: 4}
