qpsim: 1
name: Inline data is copied at the post, whatever its lkey, and only a short Send or Write may be inline
covers: [VB-26, VB-27]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: copied}
      - listen
      - accept
      - send: {local: buf, lkey: 0x1234, inline: true}
      - dereg_mr: {name: buf} # the responder's Send has yet to leave
      - send: {size: 257, inline: true, errno: EINVAL}
      - read: {rkey: 0x100, size: 8, inline: true, errno: EINVAL}
      - expect_send_wc
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - write: {rkey: 0x100}
      - expect_recv_wc: {data: copied}
