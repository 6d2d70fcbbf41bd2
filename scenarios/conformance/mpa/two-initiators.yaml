qpsim: 1
name: An initiator that reads a Request closes TCP and reports EPROTO
covers: [MPA-2]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_request}
      - expect_packet: {op: rst}
  client:
    steps:
      - connect: {to: server, expect: {event: CONNECT_ERROR, status: EPROTO}}
