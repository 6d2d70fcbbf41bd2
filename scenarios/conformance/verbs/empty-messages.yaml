qpsim: 1
name: An empty Read or Write needs no key, and an empty Send uses a receive
covers: [VB-23, VB-24]
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {wr_id: 1, byte_len: 0}
      - expect_recv_wc: {wr_id: 2, data: next}
  client:
    steps:
      - connect: {to: server}
      - write: {rkey: 0x1234}
      - read: {rkey: 0x1234, size: 0}
      - send
      - send: {data: next}
      - expect_send_wc: {count: 4}
