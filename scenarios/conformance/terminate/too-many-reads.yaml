qpsim: 1
name: One Read more than IRD is 1/2/02 from nes and 1/2/03 from cxgb3
covers: [RDMAP-9]
chaos: false # the requests must arrive together
hosts:
  intel:
    profile: nes
    steps:
      - listen
      - accept: {ird: 1}
      - expect_async: {event: QP_FATAL}
  chelsio:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept: {ird: 1}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: intel}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, size: 0, count: 2}
      - expect_packet: {op: read_response}
      - expect_packet: {op: terminate, cause: 1/2/02, hdrct: MDR}
      - tcp_close
      - tcp_connect: {to: chelsio}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply}
      - emit: {op: read_request, size: 0, count: 2}
      - expect_packet: {op: read_response}
      - expect_packet: {op: terminate, cause: 1/2/03, hdrct: none, size: 4}
      - tcp_close
