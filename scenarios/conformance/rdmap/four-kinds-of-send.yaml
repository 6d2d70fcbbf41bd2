qpsim: 1
name: Each of the four Sends has its opcode, and takes one buffer of queue 0 in turn
covers: [RDMAP-1, RDMAP-10, RDMAP-11]
hosts:
  server:
    steps:
      - reg_mr: {name: a, size: 8, access: [local_write, remote_write]}
      - reg_mr: {name: b, size: 8, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64, count: 4}
      - accept
      - expect_recv_wc: {wr_id: 1, data: plain}
      - expect_recv_wc: {wr_id: 2, data: invalidate}
      - expect_recv_wc: {wr_id: 3, data: solicited}
      - expect_recv_wc: {wr_id: 4, data: both}
  client:
    steps:
      - connect: {to: server}
      - send: {data: plain}
      - send: {data: invalidate, invalidate: server.a}
      - send: {data: solicited, solicited: true}
      - send: {data: both, solicited: true, invalidate: server.b}
expect:
  wire:
    - {opcode: 3, qn: 0, msn: 1, stag: 0}
    - {opcode: 4, qn: 0, msn: 2}
    - {opcode: 5, qn: 0, msn: 3, stag: 0}
    - {opcode: 6, qn: 0, msn: 4}
