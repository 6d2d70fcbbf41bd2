qpsim: 1
name: The responder's depths reach the initiator's application, on a rejection too
covers: [MPA2-8, VB-55]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply, reject: true, ird: 6, ord: 7}
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply, ird: 3, ord: 5}
  client:
    device: {mpa: {revision: 2}}
    steps:
      - connect: {to: server, ird: 2, expect: {event: REJECTED, ird: 7, ord: 6}}
      - create_qp: {name: second}
      - connect: {qp: second, to: server, expect: {event: ESTABLISHED, ird: 5, ord: 3}}
