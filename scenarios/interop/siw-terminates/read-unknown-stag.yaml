# Start this, and then on Linux: rping -c -a 192.0.2.1 -p 7174 -C 1 -S 32
qpsim: 1
name: siw's Terminate for a Read of an unknown STag
hosts:
  peer:
    raw: true
    address: 192.0.2.1
    steps:
      - tcp_listen: {port: 7174}
      - tcp_accept
      - expect_packet: mpa_request
      - emit: {op: mpa_reply, crc: true}
      - expect_packet: {op: send, size: 16}
      - emit: {op: read_request, stag: 0x12345600, tagged_offset: 0x1000, size: 4, sink_stag: 0x33, sink_offset: 0x3000}
      - expect_packet:
          op: terminate
          payload: "10000700 0000 4141 00000000 00000001 00000004 00000000
            00000033 0000000000003000 00000004 12345600 0000000000001000"
      - expect_packet: {op: [fin, rst]}
      - tcp_close
