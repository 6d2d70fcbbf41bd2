qpsim: 1
name: A marker's reserved half and the low two bits of its pointer are ignored
covers: [MPA-19]
hosts:
  server:
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: abcd}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {hex: "ffff0003 0016 4143 00000000 00000000 00000001 00000000 61626364 b8e9b4e9"}
