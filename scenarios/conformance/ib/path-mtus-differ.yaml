qpsim: 1
name: Two ends that disagree on the path MTU fail at the first long message
transport: [roce, ib]
covers: [PKT-3, RSP-8]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 512}
      - send: {size: 256}
      - send: {size: 600}
      - expect_send_wc
      - expect_send_wc: REM_INV_REQ_ERR
  server:
    steps:
      - recv: {count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc
      - expect_recv_wc: REM_INV_REQ_ERR
expect:
  wire:
    - {op: nak, syndrome: 0x61, psn: 1}
