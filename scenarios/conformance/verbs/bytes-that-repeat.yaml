qpsim: 1
name: Bytes can repeat, in a region, a message and an expectation
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, hex: "aa55", times: 4KiB, access: [local_write, remote_read, remote_write]}
      - recv
      - accept
      - expect_recv_wc: {data: abcabcabc}
      - expect_memory: {local: buf, data: xyxy, times: 1000}
      - expect_memory: {local: buf+4000, hex: "aa55", times: 2096}
  client:
    steps:
      - connect: server
      - read: {remote: server.buf, size: 8KiB}
      - expect_send_wc: {hex: "aa55aa55", times: 2KiB}
      - write: {remote: server.buf, data: xy, times: 2000}
      - send: {data: abc, times: 3}
