qpsim: 1
name: A misaligned atomic changes no memory and ends the stream
covers: [EXT-3, 0/2/07]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_atomic]}
      - listen
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_memory: {local: buf, zeros: 16}
  client:
    steps:
      - connect: {to: server}
      - fetch_add: {remote: server.buf+4, add: 1}
      - expect_send_wc: {status: WR_FLUSH_ERR}
expect:
  wire:
    - {from: server, op: terminate, cause: 0/2/07, hdrct: MD, size: 24}
