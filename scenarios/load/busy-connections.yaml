qpsim: 1
name: A thousand connections share the four gibibytes of RDMA Writes, all at once
transport: [iwarp, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 1MiB, access: [local_write, remote_write]}
      - repeat:
          times: 1000
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
  client:
    steps:
      - reg_mr: {name: src, size: 1MiB, pattern: 1MiB}
      - create_cq: {name: sent, depth: 4000}
      - repeat:
          times: 1000
          steps:
            - create_qp: {name: "q${i}", send_cq: sent}
            - connect: {qp: "q${i}", to: server}
      - repeat:
          times: 1000
          steps:
            - write: {qp: "q${i}", local: src, remote: server.buf, size: 1MiB, count: 4}
      - expect_send_wc: {cq: sent, count: 4000}
