qpsim: 1
name: An initiator gives up on the Reply after 60 s
covers: [VB-59]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - expect_quiet: {for: 59s}
      - expect_packet: {op: rst, within: 2s}
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server, expect: {event: UNREACHABLE, status: ETIMEDOUT}}
