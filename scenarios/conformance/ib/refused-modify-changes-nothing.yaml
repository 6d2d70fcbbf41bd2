qpsim: 1
name: A modify with one attribute too many applies none of the others
transport: [roce, ib]
covers: [QP-1]
hosts:
  server:
    steps:
      - pair: {with: peer.qp, min_rnr_timer: 5}
      - modify_qp: {state: RTS, min_rnr_timer: 9, sq_psn: 0, errno: EINVAL}
      - signal: refused
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - await: refused
      - emit: send
      - expect_packet: {op: rnr_nak, syndrome: 0x25}
