qpsim: 1
name: Unsignaled Writes fill the send queue
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_write]}
      - accept
  client:
    steps:
      - create_qp: {name: qp, send_depth: 16}
      - connect: server
      - repeat:
          times: 17
          steps:
            - write: {remote: server.buf, size: 64, signaled: false}
            - sleep: 1ms
