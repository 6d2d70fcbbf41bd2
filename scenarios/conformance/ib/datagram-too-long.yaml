qpsim: 1
name: A datagram may fill the MTU, and one byte more is a send error
transport: [roce, ib]
covers: [QP-4, PKT-3]
hosts:
  client:
    steps:
      - create_qp: {type: ud}
      - pair: {with: server.qp}
      - send: {size: 1024, only: roce}
      - send: {size: 1025, only: roce}
      - send: {size: 4096, only: ib}
      - send: {size: 4097, only: ib}
      - expect_send_wc
      - expect_send_wc: LOC_LEN_ERR
      - expect_qp: SQE
  server:
    steps:
      - create_qp: {type: ud}
      - recv: {size: 8KiB, count: 2}
      - pair: {with: client.qp}
      - expect_recv_wc
expect:
  wire:
    - {op: send, count: 1}
