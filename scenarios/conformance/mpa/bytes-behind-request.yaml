qpsim: 1
name: An initiator that sends on without waiting for the Reply is reset
covers: [MPA-1]
hosts:
  server:
    steps:
      - listen
      - expect_quiet: {for: 1ms}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {hex: "4d504120494420526571204672616d65 40 01 0000 000ec140"}
      - expect_packet: {op: rst}
