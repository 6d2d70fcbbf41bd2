qpsim: 1
name: A marker just before the CRC is covered by that CRC
covers: [MPA-18, MPA-14]
hosts:
  server:
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
      - expect_recv_wc: {pattern: 460}
      - expect_recv_wc: {data: abcd}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 460} # 488 bytes of the stream
      - emit: {hex: "0016 4143 00000000 00000000 00000002 00000000 61626364 00000018 0163733f"}
