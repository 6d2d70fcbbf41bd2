qpsim: 1
name: With sq_sig_all an unsignaled request completes visibly
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept
  client:
    steps:
      - create_qp: {sq_sig_all: true}
      - connect: server
      - send: {size: 8, signaled: false}
      - expect_send_wc: {wr_id: 1}
