qpsim: 1
name: An unsignaled request makes no completion, and holds its slot until a later one is polled
covers: [VB-10]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - listen
      - accept
  client:
    steps:
      - create_qp: {send_depth: 2}
      - connect: {to: server}
      - write: {rkey: 0x100, signaled: false}
      - expect_quiet: {for: 1ms}
      - write: {rkey: 0x100}
      - sleep: 1ms
      - write: {rkey: 0x100, errno: ENOMEM}
      - expect_send_wc: {wr_id: 2}
      - write: {rkey: 0x100, count: 2}
