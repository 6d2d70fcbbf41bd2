qpsim: 1
name: A requester that keeps to the responder's one slot is never refused, however short the link
transport: [roce, ib]
covers: [REQ-12]
link: {latency: 0ns}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256, max_rd_atomic: 1}
      - read: {remote: server.buf, size: 600, count: 8}
      - expect_send_wc: {pattern: 600, count: 8}
  server:
    steps:
      - reg_mr: {name: buf, pattern: 600, access: [remote_read]}
      - pair: {with: client.qp, path_mtu: 256, max_dest_rd_atomic: 1}
