qpsim: 1
name: The segments of a Send share one header, apart from MO and the last flag
covers: [DDP-2, DDP-3, DDP-5, DDP-6, DDP-11, MPA-21]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: send, opcode: 6, stag: 0x1234, qn: 0, msn: 1, mo: 0, size: 1436, last: false}
      - expect_packet: {op: send, opcode: 6, stag: 0x1234, qn: 0, msn: 1, mo: 1436, size: 1436, last: false}
      - expect_packet: {op: send, opcode: 6, stag: 0x1234, qn: 0, msn: 1, mo: 2872, size: 128, last: true}
      - emit: {op: send, data: "in ", last: false}
      - emit: {op: send, data: two}
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - send: {size: 3000, solicited: true, invalidate: 0x1234}
      - expect_recv_wc: {byte_len: 6, data: in two}
