qpsim: 1
name: The DREP waits until the application disconnects too
transport: [roce, ib]
hosts:
  server:
    steps:
      - recv
      - accept: {answer_disconnect: false}
      - expect_cm: {event: DISCONNECTED}
      - expect_quiet: {for: 1s}
      - expect_qp: RTS
      - disconnect
      - expect_recv_wc: WR_FLUSH_ERR
  client:
    steps:
      - connect: server
      - disconnect
      - expect_quiet: {for: 1s}
      - expect_cm: {event: DISCONNECTED, status: 0, within: 1ms}
expect:
  wire:
    - {from: client, op: cm_dreq, count: 1}
    - {from: server, op: cm_dreq, count: 0}
    - {from: server, op: cm_drep, count: 1}
