qpsim: 1
name: AckReq is answered even on a First or a Middle, with an MSN that has not yet risen
transport: [roce, ib]
covers: [RSP-2, RSP-3]
hosts:
  server:
    steps:
      - recv
      - pair: {with: peer.qp, path_mtu: 256}
      - expect_recv_wc: {byte_len: 513}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, last: false, ack_req: true}
      - expect_packet: {op: ack, psn: 0, msn: 0}
      - emit: {op: send, last: false, ack_req: true}
      - expect_packet: {op: ack, psn: 1, msn: 0}
      - emit: {op: send, size: 1}
      - expect_packet: {op: ack, psn: 2, msn: 1}
