qpsim: 1
name: With its Terminate switch off nes builds no message, and waits out its timer
hosts:
  server:
    profile: nes
    device: {terminate: {send: false}}
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_qp: {state: SQE, terminate_sent: none}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 65}
      - expect_quiet: {for: 999ms}
      - expect_packet: {op: rst, within: 2ms}
