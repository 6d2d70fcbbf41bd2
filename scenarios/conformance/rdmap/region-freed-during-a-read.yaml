qpsim: 1
name: A Read stops where its source was deregistered
covers: [RDMAP-13]
hosts:
  server:
    device: {tcp: {send_window: 4KiB}}
    steps:
      - reg_mr: {name: buf, size: 64KiB, access: [remote_read]}
      - listen
      - accept
      - await: asked
      - sleep: 4us
      - dereg_mr: {name: buf}
      - expect_async: {event: QP_ACCESS_ERR}
  client:
    steps:
      - connect: {to: server}
      - read: {remote: server.buf, size: 64KiB}
      - signal: asked
      - expect_send_wc: {status: WR_FLUSH_ERR}
expect:
  wire:
    - {op: read_response}
    - {op: terminate, cause: 0/1/00, hdrct: MDR}
    - {op: read_response, last: true, count: 0}
