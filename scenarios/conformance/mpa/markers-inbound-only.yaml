qpsim: 1
name: A responder that asks for markers gets them, and sends none to a peer that did not ask
covers: [MPA-6, MPA-15, MPA-20]
hosts:
  server:
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {hex: "000400000100000000b0050800000000"}
      - send: {size: 1454}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, markers: false}
      - expect_packet: {op: mpa_reply, markers: true}
      - emit: {hex: "00000000 0022 4143 00000000 00000000 00000001 00000000 000400000100000000b0050800000000 5e8789d7"}
      - expect_packet: {op: send, size: 1436, last: false} # the MULPDU without markers, less the header
      - expect_packet: {op: send, size: 18, last: true}
