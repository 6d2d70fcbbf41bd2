qpsim: 1
name: A Read past the end of its region is refused whole, and its requester's work is flushed
covers: [RDMAP-6, 0/1/01]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [remote_read]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  client:
    steps:
      - connect: {to: server}
      - read: {remote: server.buf+1, size: 4KiB}
      - expect_async: {event: QP_FATAL}
      - expect_send_wc: {status: WR_FLUSH_ERR}
expect:
  wire:
    - {from: server, op: terminate, cause: 0/1/01, hdrct: MDR, size: 52}
    - {op: read_response, count: 0}
