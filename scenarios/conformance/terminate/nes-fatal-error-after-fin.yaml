qpsim: 1
name: nes only logs a fatal error once it has handled the peer's FIN
faults:
  - delay: {from: server, op: fin, by: 1ms}
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_qp: {state: SQD}
      - inject: {adapter_event: {host: server, event: BAD_CLOSE}}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {terminate_sent: none}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: write}
      - tcp_close
      - expect_packet: {op: fin}
expect:
  wire:
    - {op: [terminate, rst], count: 0}
