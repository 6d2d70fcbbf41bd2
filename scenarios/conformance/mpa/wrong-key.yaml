qpsim: 1
name: A start-up frame with the wrong key closes TCP and never reaches the application
covers: [MPA-2, MPA-23]
hosts:
  server:
    steps:
      - listen
      - expect_quiet: {for: 1ms}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_reply}
      - expect_packet: {op: rst}
