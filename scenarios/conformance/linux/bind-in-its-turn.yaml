qpsim: 1
name: A bind that is posted in SQD takes effect when the send queue runs again
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - accept
      - modify_qp: {state: SQD}
      - bind_mw: {name: window, local: buf, size: 64, signaled: true}
      - expect_quiet: {for: 1ms}
      - modify_qp: {state: RTS}
      - expect_send_wc: {opcode: BIND_MW}
      - signal: bound
  client:
    steps:
      - connect: server
      - await: bound
      - write: {remote: server.window, size: 8}
      - expect_send_wc
