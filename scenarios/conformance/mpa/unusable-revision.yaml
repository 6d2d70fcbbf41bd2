qpsim: 1
name: A revision that the receiver does not know closes TCP, in a Request or in a Reply
covers: [MPA-3]
hosts:
  server:
    steps:
      - listen
      - connect: {to: peer, expect: {event: CONNECT_ERROR, status: EPROTO}}
  peer:
    raw: true
    steps:
      - tcp_listen
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, revision: 0}
      - expect_packet: {op: rst}
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, revision: 9}
      - expect_packet: {op: rst}
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply, revision: 9}
      - expect_packet: {op: rst}
