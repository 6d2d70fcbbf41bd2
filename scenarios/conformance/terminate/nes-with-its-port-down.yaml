qpsim: 1
name: With its port down nes sends nothing and reports at once
hosts:
  server:
    profile: nes
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - await: up
      - inject: {link_down: {host: server}}
      - inject: {adapter_event: {host: server, event: AMP_RIGHTS_VIOLATION}}
      - expect_async: {event: QP_ACCESS_ERR, within: 1us}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: ERR, terminate_sent: none}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: write}
      - sleep: 1ms
      - signal: up
expect:
  wire:
    - {from: server, op: [terminate, fin, rst], count: 0}
