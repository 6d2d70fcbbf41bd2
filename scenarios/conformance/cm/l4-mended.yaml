qpsim: 1
name: A request whose listener has been destroyed is aborted
covers: [L4]
hosts:
  server:
    steps:
      - listen
      - await: open
      - unlisten
      - signal: gone
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - signal: open
      - await: gone
      - emit: {op: mpa_request}
      - expect_packet: {op: rst, within: 1ms}
expect:
  metrics:
    qpsim.tids: 0
