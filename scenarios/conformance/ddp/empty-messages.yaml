qpsim: 1
name: An empty message is one segment, which takes a buffer if untagged and needs no valid STag if tagged
covers: [DDP-7, DDP-8, RDMAP-10, VB-23, VB-24]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {wr_id: 1, byte_len: 0}
      - expect_recv_wc: {wr_id: 2, data: next}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: 0xFFFFFFFFFFFFFFFF, rkey: 0x1234}
      - send
      - send: {data: next}
      - expect_send_wc: {count: 3}
expect:
  wire:
    - {op: write, size: 0, last: true}
    - {op: send, msn: 1, size: 0, last: true}
    - {op: [write, send], count: 3}
    - {op: terminate, count: 0}
