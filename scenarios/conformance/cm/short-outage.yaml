qpsim: 1
name: TCP rides out a link that is down for a second
faults:
  - link_down: {host: server, at: 1ms, for: 1s}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_quiet: {for: 1s}
      - expect_recv_wc: {data: patient}
  client:
    steps:
      - connect: {to: server}
      - sleep: 2ms
      - send: {data: patient}
      - expect_send_wc
expect:
  metrics:
    qpsim.drops{reason=link_down}: {min: 1}
