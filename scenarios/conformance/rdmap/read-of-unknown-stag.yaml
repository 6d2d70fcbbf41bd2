qpsim: 1
name: A Read of an unallocated STag gets a Terminate that quotes both of its headers
covers: [RDMAP-6, 0/1/00]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_request, stag: 0x1234, tagged_offset: 0x1000, size: 16, sink_stag: 0xAAAA, sink_offset: 7}
      - expect_packet:
          op: terminate
          payload: >-
            0100E000 002E 4141 00000000 00000001 00000001 00000000
            0000AAAA 0000000000000007 00000010 00001234 0000000000001000
      - tcp_close
