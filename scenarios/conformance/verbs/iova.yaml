qpsim: 1
name: A region at a chosen address is reached at that address
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, iova: 0x1000, access: [local_write, remote_write]}
      - reg_mr: {name: twin, size: 64, iova: 0x1000}
      - recv: {local: twin, size: 64}
      - accept
      - expect_recv_wc: {data: done}
      - expect_memory: {local: buf+8, data: hello}
      - expect_memory: {local: buf, zeros: 8}
      - expect_memory: {local: twin, data: done}
  client:
    steps:
      - connect: server
      - write: {remote: 0x1008, rkey: server.buf, data: hello}
      - send: {data: done}
