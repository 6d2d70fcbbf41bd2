qpsim: 1
name: siw asks for revision 2 without CRC, and closes on a Reply of revision 1 or one that asks for markers
hosts:
  client:
    profile: siw
    steps:
      - connect: {to: peer, ird: 1, ord: 1, expect: {event: REJECTED, status: ECONNRESET}}
      - create_qp: second
      - connect: {to: peer, qp: second, expect: {event: REJECTED, status: ECONNREFUSED}}
  peer:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request, revision: 2, crc: false, markers: false, ird: 1, ord: 1, peer_to_peer: false}
      - emit: {op: mpa_reply, revision: 1}
      - expect_packet: fin
      - tcp_close
      - tcp_accept
      - expect_packet: mpa_request
      - emit: {op: mpa_reply, markers: true}
      - expect_packet: fin
      - tcp_close
