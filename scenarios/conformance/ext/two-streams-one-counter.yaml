qpsim: 1
name: No addition is lost when two streams work on one word at once
covers: [EXT-6]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_atomic]}
      - create_qp: {name: other}
      - listen
      - accept
      - accept: {qp: other}
      - signal: go
      - repeat: {times: 2, steps: [{await: "done-${i}"}]}
      - expect_memory: {local: buf, hex: "0800000000000000"}
  client:
    replicas: 2
    steps:
      - connect: {to: server}
      - await: go
      - fetch_add: {remote: server.buf, add: 1, count: 4}
      - expect_send_wc: {count: 4}
      - signal: "done-${replica}"
