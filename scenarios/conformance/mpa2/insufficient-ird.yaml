qpsim: 1
name: An initiator that cannot give the IRD of the Reply terminates with MPA error 6
covers: [MPA2-7, 2/0/06]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply, ird: 8, ord: 9}
      - expect_packet: {op: terminate, cause: 2/0/06, hdrct: none}
      - expect_packet: {op: fin}
      - tcp_close
  client:
    device: {mpa: {revision: 2}}
    steps:
      - connect: {to: server, expect: {event: CONNECT_ERROR}}
