qpsim: 1
name: Two hosts exchange RDMA traffic until a write misses its region
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_write, remote_read]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: hello}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_qp: {state: ERR, terminate_sent: 1/1/01}
      - expect_memory: {local: buf+2048, zeros: 2KiB} # the bad write placed nothing
  client:
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - send: {data: hello}
      - write: {remote: server.buf, size: 2KiB}
      - read: {remote: server.buf, size: 2KiB}
      - expect_send_wc: {count: 2}
      - expect_send_wc: {opcode: RDMA_READ, pattern: 2KiB}
      - write: {remote: server.buf+4090, size: 16} # ten bytes too far
      - expect_send_wc: {status: SUCCESS} # iWARP completes a write before the peer has seen it
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
expect:
  wire:
    - {from: server, op: terminate, cause: 1/1/01, hdrct: MD}
