qpsim: 1
name: Two raw hosts exchange what rules speak of, with no adapter to obey them
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply, markers: true, peer_to_peer: true, ird: 0x3FFF}
      - expect_packet: {op: send, count: 2}
      - expect_packet: {op: write}
      - expect_packet: {op: read_request}
      - emit: {op: read_response}
      - emit: {op: terminate, cause: 0/0/00}
  client:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, peer_to_peer: true}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, size: 600, last: false}
      - emit: {op: send, size: 1}
      - emit: {op: write}
      - emit: {op: read_request, size: 0}
      - expect_packet: {op: read_response}
      - expect_packet: {op: terminate}
