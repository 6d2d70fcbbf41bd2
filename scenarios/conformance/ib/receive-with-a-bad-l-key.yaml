qpsim: 1
name: A receive with a bad L_Key draws a remote operation error
transport: [roce, ib]
covers: [RSP-8, REQ-10]
hosts:
  client:
    steps:
      - pair: {with: server.qp}
      - send: {data: hello}
      - expect_send_wc: REM_OP_ERR
      - expect_qp: ERR
  server:
    steps:
      - recv: {size: 16, lkey: 0xBAD}
      - pair: {with: client.qp}
      - expect_recv_wc: LOC_PROT_ERR
      - expect_qp: ERR
expect:
  wire:
    - {op: nak, syndrome: 0x63, psn: 0, count: 1}
    - {op: send, count: 1}
