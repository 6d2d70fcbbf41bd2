qpsim: 1
name: cxgb3 keeps a Terminate's cause, raises QP_REQ_ERR at once, and closes gracefully
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_REQ_ERR}
      - expect_qp: {state: SQE, terminate_received: 1/2/05}
      - signal: seen
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, cause: 1/2/05}
      - expect_packet: {op: fin}
      - await: seen
      - tcp_close
expect:
  cpl:
    - {host: server, message: RDMA_TERMINATE, msn: 1, mo: 0, count: 1}
