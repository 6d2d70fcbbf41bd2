qpsim: 1
name: In SQD a send waits for RTS, and receives go on
covers: [VB-4]
transport: [roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 64}
      - pair: client.qp
      - await: drained
      - send: {data: inbound}
      - expect_recv_wc: {data: held}
  client:
    steps:
      - pair: server.qp
      - modify_qp: {state: SQD}
      - send: {data: held}
      - recv: {size: 64}
      - expect_quiet: {for: 1ms}
      - signal: drained
      - expect_recv_wc: {data: inbound}
      - modify_qp: {state: RTS}
      - expect_send_wc
expect:
  wire:
    - {from: server, op: send}
    - {from: client, op: send}
