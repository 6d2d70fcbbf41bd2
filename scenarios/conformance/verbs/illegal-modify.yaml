qpsim: 1
name: A modify with an illegal move or mask fails, and changes nothing
covers: [VB-5]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [remote_read]}
      - modify_qp: {state: RTS, errno: EINVAL}
      - modify_qp: {state: RTR, errno: EINVAL}
      - expect_qp: {state: INIT}
      - pair: client.qp
      - modify_qp: {state: INIT, errno: EINVAL}
      - modify_qp: {qp_access_flags: [], sq_psn: 9, errno: EINVAL}
      - modify_qp: {state: ERR, timeout: 1, errno: EINVAL}
      - expect_qp: {state: RTS}
      - signal: tried
  client:
    steps:
      - pair: server.qp
      - await: tried
      - read: {remote: server.buf, size: 5}
      - expect_send_wc: {data: hello}
