qpsim: 1
name: With CRC off the field is still there and any value passes
covers: [MPA-8]
hosts:
  server:
    device: {mpa: {crc: false}}
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: abcd}
      - expect_recv_wc: {data: efgh}
      - send: {data: back}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, crc: false}
      - expect_packet: {op: mpa_reply, crc: false}
      - emit: {hex: "0016 4143 00000000 00000000 00000001 00000000 61626364 deadbeef"}
      - emit: {hex: "0016 4143 00000000 00000000 00000002 00000000 65666768 00000000"}
      - expect_packet: {op: send, data: back}
