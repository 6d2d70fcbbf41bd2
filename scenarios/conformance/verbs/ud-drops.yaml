qpsim: 1
name: A datagram that cannot be delivered succeeds for its sender, and uses no receive
covers: [VB-50]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {type: ud}
      - pair: client.qp
      - expect_quiet: {for: 1ms}
      - recv: {size: 48}
      - sleep: 1ms
      - signal: posted
      - expect_recv_wc: {wr_id: 1, data: fits}
  client:
    steps:
      - create_qp: {type: ud}
      - pair: server.qp
      - send: {data: early}
      - await: posted
      - send: {data: too long!}
      - send: {data: bad key, qkey: 0x2222}
      - send: {data: bad qpn}
      - send: {data: fits}
      - expect_send_wc: {count: 5}
faults:
  - rewrite: {op: send, nth: 4, set: {dest_qp: 0x999}}
