qpsim: 1
name: Each Read gets one Response at its sink, and a short one does not overtake a long one
covers: [RDMAP-5, RDMAP-8]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, pattern: 2000, access: [remote_read]}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_request, remote: server.buf, size: 2000, sink_stag: 0xAAAA, sink_offset: 1000}
      - emit: {op: read_request, remote: server.buf+1, size: 3, sink_stag: 0xBBBB, sink_offset: 7}
      - expect_packet: {op: read_response, stag: 0xAAAA, tagged_offset: 1000, size: 1440, last: false}
      - expect_packet: {op: read_response, stag: 0xAAAA, tagged_offset: 2440, size: 560, last: true}
      - expect_packet: {op: read_response, stag: 0xBBBB, tagged_offset: 7, payload: "010203", last: true}
      - expect_quiet: {for: 1ms}
