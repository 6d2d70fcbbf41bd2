qpsim: 1
name: The responder alone turns CRC on, for both directions
covers: [MPA-7, MPA-14, 2/0/02]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request, crc: false}
      - emit: {op: mpa_reply, crc: true}
      - expect_packet: {op: send, data: hello}
      - emit: {op: send, data: damaged, crc: false}
      - expect_packet: {op: terminate, cause: 2/0/02, hdrct: none}
      - tcp_close
  client:
    device: {mpa: {crc: false}}
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - send: {data: hello}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
