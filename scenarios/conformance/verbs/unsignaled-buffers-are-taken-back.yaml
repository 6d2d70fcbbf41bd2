qpsim: 1
name: A later completion frees the buffers of the unsignaled requests before it, and so their PD
transport: [iwarp, roce]
covers: [VB-10]
hosts:
  server:
    steps:
      - recv: {size: 16, count: 4}
      - accept
      - expect_recv_wc: {data: quiet, count: 3}
      - expect_recv_wc: {data: loud}
      - signal: received
  client:
    steps:
      - alloc_pd: {name: own}
      - create_qp: {pd: own}
      - connect: {to: server}
      - send: {data: quiet, signaled: false, count: 3}
      - send: {data: loud}
      - expect_send_wc: {wr_id: 4}
      - await: received
      - destroy_qp
      - dealloc_pd: {name: own}
unobserved_errors: ignore # destroying an iWARP QP resets its connection
