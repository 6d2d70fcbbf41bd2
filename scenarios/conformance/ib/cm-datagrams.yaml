qpsim: 1
name: All five messages of a connection's life are 256-byte datagrams between the two QP 1s
transport: [roce, ib]
covers: [CM-1]
hosts:
  client:
    steps:
      - connect: server
      - disconnect
      - expect_cm: DISCONNECTED
  server:
    steps:
      - listen
      - accept
      - expect_cm: DISCONNECTED
expect:
  wire:
    - {from: client, op: cm_req}
    - {from: server, op: cm_rep}
    - {from: client, op: cm_rtu}
    - {from: client, op: cm_dreq}
    - {from: server, op: cm_drep}
    - {opcode: 0x64, size: 256, src_qp: 1, dest_qp: 1, qkey: 0x80010000, count: 5}
  metrics:
    qpsim.packets: 5
