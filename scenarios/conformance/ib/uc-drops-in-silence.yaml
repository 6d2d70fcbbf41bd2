qpsim: 1
name: UC drops a message with no receive, a bad key, too many bytes or a gap, and carries on
transport: [roce, ib]
covers: [UNR-2, UNR-1]
faults:
  - drop: {op: write, first: false, last: false}
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {data: early}
      - await: posted
      - write: {rkey: 0xBAD, size: 4}
      - send: {size: 17}
      - write: {remote: server.buf, size: 600, imm: 1}
      - send: {data: fits}
      - expect_send_wc: {count: 5}
  server:
    steps:
      - create_qp: {type: uc}
      - reg_mr: {name: buf, size: 600, access: [local_write, remote_write]}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_quiet: {for: 1ms}
      - recv: {size: 16}
      - signal: posted
      - expect_recv_wc: {wr_id: 1, data: fits}
      - expect_memory: {local: buf+256, zeros: 344}
      - expect_qp: RTS
expect:
  wire:
    - {from: server, count: 0}
