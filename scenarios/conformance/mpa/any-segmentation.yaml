qpsim: 1
name: FPDUs arrive whole however TCP cuts or packs them, and none goes up before its last byte
covers: [MPA-22]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 4}
      - accept
      - expect_recv_wc: {data: cut up}
      - expect_recv_wc: {data: one.}
      - expect_recv_wc: {data: two.}
      - expect_quiet: {for: 1ms}
      - signal: waited
      - expect_recv_wc: {data: end.}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, pieces: [15, 4, 1]}
      - expect_packet: {op: mpa_reply}
      - emit: {op: send, data: cut up, pieces: [1, 2, 13]}
      - emit:
          hex: >-
            0016 4143 00000000 00000000 00000002 00000000 6f6e652e a5e73a5c
            0016 4143 00000000 00000000 00000003 00000000 74776f2e 6848e582
            0016 4143 00000000 00000000 00000004 00000000 656e642e e727e5
      - await: waited
      - emit: {hex: "35"}
