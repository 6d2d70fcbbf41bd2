qpsim: 1
name: A First packet must fill the path MTU
transport: [roce, ib]
covers: [PKT-3, RSP-8]
hosts:
  server:
    steps:
      - recv
      - pair: {with: peer.qp, path_mtu: 256}
      - expect_recv_wc: REM_INV_REQ_ERR
      - expect_qp: ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, last: false, size: 252}
      - expect_packet: {op: nak, syndrome: 0x61, psn: 0}
