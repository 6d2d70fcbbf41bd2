qpsim: 1
name: The marker of RFC 5044 figure 6 is taken out of the payload
covers: [MPA-15, MPA-16, MPA-20]
hosts:
  server:
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
      - expect_recv_wc: {pattern: 464}
      - expect_recv_wc: {hex: "000000000000000000000000000000000000000000000000"}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 464} # 492 bytes of the stream
      - emit: {hex: "002a 4143 00000000 00000000 00000002 00000000 00000014"}
      - emit: {hex: "000000000000000000000000000000000000000000000000 84925898"}
