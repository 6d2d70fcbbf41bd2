qpsim: 1
name: A Request that trickles in does not hold off the start-up timer
covers: [L2]
hosts:
  server:
    steps:
      - listen
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {data: MPA ID}
      - expect_quiet: {for: 59s}
      - emit: {data: " Req"}
      - expect_packet: {op: rst, within: 2s}
expect:
  metrics:
    qpsim.tids{kind=hwtid}: 0
