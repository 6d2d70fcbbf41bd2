qpsim: 1
name: An ORD of 0x3FFF is echoed as the IRD, and the responder keeps its own
covers: [MPA2-9]
chaos: false # the requests must arrive together
hosts:
  server:
    steps:
      - listen
      - accept: {ird: 1, ord: 2}
      - expect_async: {event: QP_FATAL}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, ird: 2, ord: 0x3FFF}
      - expect_packet: {op: mpa_reply, ird: 0x3FFF, ord: 2}
      - emit: {op: read_request, size: 0, count: 2}
      - expect_packet: {op: read_response}
      - expect_packet: {op: terminate, cause: 1/2/02}
