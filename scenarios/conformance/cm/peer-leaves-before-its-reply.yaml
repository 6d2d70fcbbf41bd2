qpsim: 1
name: A FIN or a reset in place of the Reply is ECONNRESET
covers: [VB-62]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - tcp_close
      - expect_packet: {op: fin}
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - tcp_reset
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server, expect: {event: REJECTED, status: ECONNRESET}}
      - connect: {to: server, expect: {event: REJECTED, status: ECONNRESET}}
expect:
  metrics:
    qpsim.tids: 0
