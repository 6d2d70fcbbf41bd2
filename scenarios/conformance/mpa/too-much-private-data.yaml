qpsim: 1
name: A Request with 513 bytes of private data closes TCP
covers: [MPA-4]
hosts:
  server:
    steps:
      - listen
      - expect_quiet: {for: 1ms}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, private_size: 513}
      - expect_packet: {op: rst}
