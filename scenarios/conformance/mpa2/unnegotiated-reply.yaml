qpsim: 1
name: Depths of 0x3FFF in the Reply leave the initiator's alone
covers: [MPA2-9]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply, ird: 0x3FFF, ord: 0x3FFF}
      - expect_packet: {op: read_request, count: 2}
      - expect_quiet: {for: 1ms}
  client:
    device: {mpa: {revision: 2}}
    steps:
      - connect: {to: server, ord: 2}
      - read: {rkey: 0x100, size: 8, count: 3}
