qpsim: 1
name: A request beyond the backlog is aborted
covers: [L3]
chaos: false # the requests must arrive in order and in time
hosts:
  server:
    steps:
      - listen: {backlog: 1}
      - await: refused
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server, name: first}
      - emit: {op: mpa_request}
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: rst, within: 1ms}
      - signal: refused
      - expect_packet: {op: mpa_reply, connection: first}
expect:
  metrics:
    qpsim.tids{kind=hwtid}: 1
