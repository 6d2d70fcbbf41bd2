qpsim: 1
name: Segments may be placed out of order and twice, and the last one gives the length
covers: [DDP-5, DDP-10, DDP-11]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {byte_len: 6, data: abcdef}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, msn: 1, mo: 2, data: cd, last: false}
      - emit: {op: send, msn: 1, mo: 0, data: ab, last: false}
      - emit: {op: send, msn: 1, mo: 0, data: ab, last: false}
      - emit: {op: send, msn: 1, mo: 4, data: ef}
