qpsim: 1
name: An adapter without the extensions refuses immediates and atomics at the post
covers: [VB-67]
hosts:
  server:
    steps:
      - recv: {size: 8}
      - accept
      - expect_recv_wc: {data: plain}
  client:
    device: {rdmap: {extensions: false}}
    steps:
      - connect: {to: server}
      - send: {imm: 1, errno: EINVAL}
      - write: {rkey: 0x100, imm: 1, errno: EINVAL}
      - fetch_add: {rkey: 0x100, add: 1, errno: EINVAL}
      - cmp_swap: {rkey: 0x100, compare: 0, swap: 1, errno: EINVAL}
      - send: {data: plain}
