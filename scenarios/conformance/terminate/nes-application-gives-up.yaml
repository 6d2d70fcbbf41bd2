qpsim: 1
name: Moving the QP to ERR ends the wait of nes with a reset, and cancels its timer
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_qp: {state: SQE}
      - sleep: 1ms
      - modify_qp: {state: ERR}
      - expect_recv_wc: {status: GENERAL_ERR, within: 1us}
      - expect_async: {event: QP_FATAL}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_quiet: {for: 2s}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, qn: 9}
      - expect_packet: {op: terminate, cause: 1/2/01}
      - expect_packet: {op: fin}
      - expect_packet: {op: rst, within: 2ms}
expect:
  wire:
    - {op: rst, count: 1}
