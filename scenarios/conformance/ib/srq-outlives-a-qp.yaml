qpsim: 1
name: A failing QP flushes only the receive that it had taken, and the rest serve another QP
transport: [roce, ib]
covers: [SRQ-2]
hosts:
  server:
    steps:
      - create_srq: {name: pool}
      - recv: {srq: pool, count: 2}
      - create_qp: {name: doomed, srq: pool}
      - create_qp: {name: sound, srq: pool}
      - pair: {qp: doomed, with: peer.qp}
      - await: begun
      - modify_qp: {qp: doomed, state: ERR}
      - expect_async: {qp: doomed, event: QP_LAST_WQE_REACHED}
      - expect_recv_wc: {qp: doomed, wr_id: 1, status: WR_FLUSH_ERR, within: 1ns}
      - pair: {qp: sound, with: client.qp}
      - expect_recv_wc: {qp: sound, wr_id: 2, data: hello}
  peer:
    raw: true
    steps:
      - pair: {with: server.doomed}
      - emit: {op: send, last: false, ack_req: true}
      - expect_packet: ack
      - signal: begun
  client:
    steps:
      - pair: {with: server.sound}
      - send: {data: hello}
      - expect_send_wc
