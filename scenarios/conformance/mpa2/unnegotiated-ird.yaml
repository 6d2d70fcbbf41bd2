qpsim: 1
name: An IRD of 0x3FFF is echoed as the ORD, and the responder keeps its own
covers: [MPA2-9]
hosts:
  server:
    steps:
      - listen
      - accept: {ird: 3, ord: 2}
      - read: {rkey: 0x100, size: 8, count: 3}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, ird: 0x3FFF, ord: 3}
      - expect_packet: {op: mpa_reply, ird: 3, ord: 0x3FFF}
      - emit: {op: write}
      - expect_packet: {op: read_request, count: 2}
      - expect_quiet: {for: 1ms}
