qpsim: 1
name: An empty Read needs no valid source, and gets an empty Response
covers: [RDMAP-7, VB-23]
hosts:
  server:
    steps:
      - listen
      - accept
  client:
    steps:
      - connect: {to: server}
      - read: {remote: 0xFFFFFFFFFFFFFFFF, rkey: 0x1234, size: 0}
      - expect_send_wc: {opcode: RDMA_READ, byte_len: 0}
expect:
  wire:
    - {op: read_response, size: 0, last: true, count: 1}
