qpsim: 1
name: A responder sends markers to a peer that asks, in segments that leave room for them
covers: [MPA-6, MPA-15, MPA-16, MPA-21]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: a}
      - send: {size: 3000}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, markers: true}
      - expect_packet: {op: mpa_reply, markers: false}
      - emit: {hex: "0013 4143 00000000 00000000 00000001 00000000 61 000000 7a82544e"}
      - expect_packet: {op: send, mo: 0, size: 1424} # a MULPDU of 1442, less the header
      - expect_packet: {op: send, mo: 1424, size: 1424}
      - expect_packet: {op: send, mo: 2848, size: 152}
expect:
  wire:
    - {from: server, op: tcp_data, count: 0} # no FPDU spills into a second TCP segment
