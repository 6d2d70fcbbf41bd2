qpsim: 1
name: siw rejects a Request for markers without asking its application, and closes on revision 3
unobserved_errors: ignore
hosts:
  server:
    profile: siw
    steps:
      - listen
      - expect_quiet: 1ms
  peer:
    raw: true
    steps:
      - tcp_connect: server
      - emit: {op: mpa_request, markers: true, crc: true, ird: 3, ord: 5}
      - expect_packet: {op: mpa_reply, reject: true, markers: false, crc: true, ird: 0, ord: 0}
      - expect_packet: fin
      - tcp_close
      - tcp_connect: server
      - emit: {op: mpa_request, revision: 3}
      - expect_packet: fin
      - tcp_close
