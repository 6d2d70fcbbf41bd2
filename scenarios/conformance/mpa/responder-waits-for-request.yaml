qpsim: 1
name: A responder says nothing until the Request is whole, and by default asks for CRC
covers: [MPA-1, MPA-9]
hosts:
  server:
    steps:
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - expect_quiet: {for: 1ms}
      - emit: {data: MPA ID Req Frame}
      - expect_quiet: {for: 1ms}
      - emit: {hex: "00 01 0000"} # no flags, revision 1, no private data
      - expect_packet: {op: mpa_reply, crc: true, markers: false, reject: false, revision: 1}
