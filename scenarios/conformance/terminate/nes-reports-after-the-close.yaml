qpsim: 1
name: nes refuses posts at once, but reports an error only when TCP has closed
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 8, count: 2}
      - accept
      - expect_qp: {state: SQE, terminate_sent: 1/2/05}
      - recv: {size: 8, errno: EINVAL}
      - send: {data: late, errno: EINVAL}
      - expect_quiet: {for: 900ms}
      - signal: waited
      - expect_recv_wc: {status: LOC_LEN_ERR, within: 1ms}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 9}
      - expect_packet: {op: terminate, cause: 1/2/05}
      - expect_packet: {op: fin}
      - await: waited
      - tcp_close
expect:
  wire:
    - {op: rst, count: 0}
