qpsim: 1
name: A marker that misses the length field draws a Terminate, though the CRC is good
covers: [MPA-16, MPA-23, MPA-25, 2/0/03]
hosts:
  server:
    device: {mpa: {markers: true}}
    steps:
      - listen
      - recv: {size: 512, count: 2}
      - accept
      - expect_recv_wc: {pattern: 460}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 460} # 488 bytes of the stream, so the pointer should be 0x18
      - emit: {hex: "0016 4143 00000000 00000000 00000002 00000000 61626364 00000014 d1ac3072"}
      - expect_packet: {op: terminate, cause: 2/0/03, hdrct: none}
      - expect_packet: {op: fin}
      - tcp_close
