qpsim: 1
name: One Read more than IRD ends the stream
covers: [RDMAP-9, 1/2/02]
chaos: false # the requests must arrive together
hosts:
  server:
    steps:
      - listen
      - accept: {ird: 2}
      - expect_async: {event: QP_FATAL}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_request, size: 0, count: 3}
      - expect_packet: {op: read_response, count: 2}
      - expect_packet: {op: terminate, cause: 1/2/02, hdrct: MD}
      - tcp_close
