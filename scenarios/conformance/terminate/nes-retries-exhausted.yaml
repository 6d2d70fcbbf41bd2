qpsim: 1
name: When TCP gives up, nes fails the oldest receive as fatal
covers: [MPA-23]
hosts:
  server:
    profile: nes
    device: {tcp: {retries: 2}}
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc
      - inject: {link_down: {host: client}}
      - send: {data: lost}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: FATAL_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    steps:
      - connect: {to: server}
      - send: {data: hello}
