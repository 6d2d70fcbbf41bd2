qpsim: 1
name: A marker between two FPDUs is zero and belongs to the second
covers: [MPA-17]
hosts:
  server:
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 512, count: 3}
      - accept
      - expect_recv_wc: {pattern: 456}
      - expect_recv_wc: {data: abcd}
      - signal: delivered
      - expect_recv_wc: {data: efgh}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 456} # 484 bytes of the stream
      - emit: {hex: "0016 4143 00000000 00000000 00000002 00000000 61626364 5868e28b"}
      - await: delivered
      - emit: {hex: "00000000 0016 4143 00000000 00000000 00000003 00000000 65666768 72aedbea"}
