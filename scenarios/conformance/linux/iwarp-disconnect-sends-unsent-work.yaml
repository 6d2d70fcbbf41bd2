qpsim: 1
name: Under standard, a disconnect waits for a large Write that is still going out
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 1MiB, access: [local_write, remote_write]}
      - accept
      - expect_cm: {event: DISCONNECTED}
      - expect_memory: {local: buf, pattern: 1MiB}
  client:
    steps:
      - connect: server
      - write: {remote: server.buf, size: 1MiB}
      - disconnect
      - expect_send_wc: {status: SUCCESS}
