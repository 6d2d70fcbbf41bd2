qpsim: 1
name: nes ignores every error after the first
covers: [DDP-17]
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_quiet: {for: 2s}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: write, stag: 0x1234, size: 8}
      - emit: {op: send, qn: 9}
      - emit: {op: send, crc: false}
      - expect_packet: {op: terminate, cause: 1/1/00}
      - expect_packet: {op: fin}
      - tcp_close
