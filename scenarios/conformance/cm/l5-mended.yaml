qpsim: 1
name: A request that is not answered in 60 s is aborted
covers: [L5]
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST}
      - await: aborted
      - accept: {errno: ECONNRESET}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_quiet: {for: 59s}
      - expect_packet: {op: rst, within: 2s}
      - signal: aborted
