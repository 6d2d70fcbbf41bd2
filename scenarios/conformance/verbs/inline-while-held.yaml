qpsim: 1
name: Inline data is that of the post, even if the buffer changes before it is sent
covers: [VB-26]
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: target, size: 6, access: [local_write, remote_write]}
      - recv: {size: 64}
      - pair: client.qp
      - expect_recv_wc: {data: second}
      - expect_memory: {local: target, data: first.}
  client:
    steps:
      - reg_mr: {name: buf, size: 6}
      - pair: server.qp
      - modify_qp: {state: SQD}
      - write: {remote: server.target, local: buf, data: first., inline: true}
      - send: {local: buf, data: second}
      - modify_qp: {state: RTS}
      - expect_send_wc: {count: 2}
