qpsim: 1
name: A QP that fails flushes only the receive that it had taken from its SRQ
covers: [VB-48]
hosts:
  server:
    steps:
      - create_srq: {name: shared}
      - create_qp: {name: a, srq: shared}
      - create_qp: {name: b, srq: shared}
      - recv: {srq: shared, size: 64, count: 2}
      - listen
      - accept: {qp: a}
      - expect_recv_wc: {qp: a, wr_id: 1, status: WR_FLUSH_ERR}
      - expect_async: {event: QP_LAST_WQE_REACHED, qp: a}
      - accept: {qp: b}
      - expect_recv_wc: {qp: b, wr_id: 2, data: whole}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, data: half, last: false}
      - sleep: 1ms
      - tcp_reset
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, data: whole}
