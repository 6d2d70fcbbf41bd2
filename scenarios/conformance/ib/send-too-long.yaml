qpsim: 1
name: A Send fails at the packet that outgrows its receive, and nothing lands beyond that
transport: [roce, ib]
covers: [RSP-8, REQ-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 600}
      - expect_send_wc: REM_INV_REQ_ERR
      - expect_qp: ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 600}
      - recv: {local: buf, size: 300}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: LOC_LEN_ERR
      - expect_qp: ERR
      - expect_memory: {local: buf+300, zeros: 300}
expect:
  wire:
    - {op: nak, syndrome: 0x61, psn: 1, count: 1}
    - {op: send, psn: 1, count: 1}
