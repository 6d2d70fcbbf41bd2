qpsim: 1
name: A crash goes unnoticed until the restarted host resets the next packet
covers: [MPA-23]
faults:
  - crash: {host: server, at: 1ms, for: 1s}
hosts:
  server:
    steps:
      - listen
      - accept
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - expect_quiet: {for: 2s}
      - send: {data: anyone}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
expect:
  wire:
    - {from: server, op: rst}
