qpsim: 1
name: A CQ keeps its entries through a resize, and cannot shrink below them
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - create_cq: {name: recv_cq, depth: 2}
      - recv: {count: 4}
      - accept
      - await: two
      - resize_cq: {name: recv_cq, depth: 1, errno: EINVAL}
      - resize_cq: {name: recv_cq, depth: 4}
      - signal: larger
      - await: four
      - poll_cq: {found: 4}
  client:
    steps:
      - connect: server
      - send: {size: 8, count: 2}
      - read: {remote: 0, rkey: 0, size: 0}
      - expect_send_wc: {count: 3}
      - signal: two
      - await: larger
      - send: {size: 8, count: 2}
      - read: {remote: 0, rkey: 0, size: 0}
      - expect_send_wc: {count: 3}
      - signal: four
