qpsim: 1
name: Immediate Data takes one buffer of queue 0, in turn with the Sends
covers: [EXT-7]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 3}
      - accept
      - expect_recv_wc: {wr_id: 1, data: before, imm: none}
      - expect_recv_wc: {wr_id: 2, imm: 0x0102030405060708}
      - expect_recv_wc: {wr_id: 3, data: after, imm: none}
  client:
    steps:
      - connect: {to: server}
      - send: {data: before}
      - send: {imm: 0x0102030405060708, solicited: true}
      - send: {data: after}
      - expect_send_wc: {count: 3}
expect:
  wire:
    - {opcode: 9, qn: 0, msn: 2, payload: "0102030405060708"}
