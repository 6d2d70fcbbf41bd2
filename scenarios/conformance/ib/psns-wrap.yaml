qpsim: 1
name: PSNs wrap at 2^24, and a Read takes one for each packet of its response
transport: [roce, ib]
covers: [REQ-1]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256, sq_psn: 0xFFFFFD}
      - send: {size: 300}
      - read: {remote: server.buf, size: 600}
      - read: {remote: server.buf, size: 0}
      - send: {data: after}
      - expect_send_wc
      - expect_send_wc: {pattern: 600}
      - expect_send_wc: {count: 2}
  server:
    steps:
      - reg_mr: {name: buf, pattern: 600, access: [remote_read]}
      - recv: {count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 300}
      - expect_recv_wc: {data: after}
expect:
  wire:
    - {op: send, psn: 0}
    - {op: send, psn: 1}
    - {op: read_request, psn: 2}
    - {op: read_request, psn: 5}
    - {op: send, psn: 6}
    - {op: read_response, psn: [2, 3, 4, 5], count: 4}
  metrics:
    qpsim.retransmissions: 0
