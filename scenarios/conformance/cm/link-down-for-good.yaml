qpsim: 1
name: When TCP uses up its retransmissions, the stream fails and its work is flushed
covers: [MPA-23]
faults:
  - link_down: {host: server, at: 1ms}
hosts:
  server:
    steps:
      - listen
      - accept
  client:
    device: {tcp: {retries: 2}}
    steps:
      - connect: {to: server}
      - sleep: 2ms
      - read: {rkey: 0x100, size: 8}
      - expect_async: {event: QP_FATAL}
      - expect_send_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: ECONNRESET}
expect:
  wire:
    - {op: read_request, count: 3}
  cpl:
    - {host: client, message: ABORT_REQ_RSS, status: XMIT_TIMEDOUT, count: 2}
