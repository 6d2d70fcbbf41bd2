qpsim: 1
name: An enhanced Request too short for its depths closes TCP
covers: [MPA2-1]
hosts:
  server:
    steps:
      - listen
      - expect_quiet: {for: 1ms}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {hex: "4d504120494420526571204672616d65 50 02 0002 0005"}
      - expect_packet: {op: rst}
