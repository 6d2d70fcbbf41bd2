qpsim: 1
name: Pad may hold anything, but the CRC covers it
covers: [MPA-13, MPA-14, MPA-20]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: a, byte_len: 1}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {hex: "0013 4143 00000000 00000000 00000001 00000000 61 ffffff 00decfd1"}
      # This CRC is the one for a pad of zeros.
      - emit: {hex: "0013 4143 00000000 00000000 00000002 00000000 61 0000ff 538efb57"}
      - expect_packet: {op: terminate, cause: 2/0/02}
      - tcp_close
