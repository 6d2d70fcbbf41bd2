qpsim: 1
name: Each queue of each direction counts its own MSNs from 1
covers: [DDP-4, RDMAP-1, EXT-2]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write, remote_read, remote_atomic]}
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {count: 2}
      - send: {data: back}
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - send: {data: one}
      - read: {remote: server.buf, size: 8}
      - write: {remote: server.buf, size: 8}
      - fetch_add: {remote: server.buf, add: 1}
      - send: {data: two}
      - expect_send_wc: {count: 5}
expect:
  wire:
    - {from: client, opcode: 3, tagged: false, qn: 0, msn: 1}
    - {from: client, opcode: 1, tagged: false, qn: 1, msn: 1}
    - {from: client, opcode: 0, tagged: true}
    - {from: client, opcode: 10, tagged: false, qn: 1, msn: 2}
    - {from: client, opcode: 3, tagged: false, qn: 0, msn: 2}
    - {from: server, opcode: 3, qn: 0, msn: 1}
    - {from: server, opcode: 2, tagged: true, count: 1}
    - {from: server, opcode: 11, tagged: false, qn: 3, msn: 1, count: 1}
