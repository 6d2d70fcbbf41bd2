qpsim: 1
name: nes answers a Terminate with only a FIN, and raises QP_FATAL whatever the cause
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_qp: {state: SQE}
      - expect_quiet: {for: 1ms}
      - signal: waited
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, cause: 1/1/00}
      - expect_packet: {op: fin}
      - await: waited
      - tcp_close
