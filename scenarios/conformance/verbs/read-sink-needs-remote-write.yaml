qpsim: 1
name: The sink of a Read needs remote_write, because the Response is a tagged write
covers: [VB-66]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [remote_read]}
      - listen
      - accept
      - expect_qp: {terminate_received: 1/1/00}
  client:
    steps:
      - reg_mr: {name: sink, size: 5}
      - connect: {to: server}
      - read: {remote: server.buf, local: sink}
      - expect_send_wc: {status: LOC_PROT_ERR}
      - expect_memory: {local: sink, zeros: 5}
