qpsim: 1
name: A Send does not complete while TCP has no room for its tail
covers: [RDMAP-16]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 8KiB}
      - accept
      - expect_recv_wc: {pattern: 8KiB}
  client:
    device: {tcp: {send_window: 4KiB}}
    steps:
      - connect: {to: server}
      - inject: {link_down: {host: server, for: 1ms}}
      - send: {size: 8KiB}
      - expect_quiet: {for: 1ms}
      - expect_send_wc
