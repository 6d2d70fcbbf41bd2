qpsim: 1
name: The segments of a Write share one STag, and a full last segment needs no empty one behind it
covers: [DDP-2, DDP-3, DDP-5, DDP-6]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: write, stag: 0x1234, tagged_offset: 16384, size: 1440, last: false}
      - expect_packet: {op: write, stag: 0x1234, tagged_offset: 17824, size: 1440, last: true}
      - expect_quiet: {for: 1ms}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: 16384, rkey: 0x1234, size: 2880}
