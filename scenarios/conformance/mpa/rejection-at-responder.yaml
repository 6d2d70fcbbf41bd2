qpsim: 1
name: After rejecting, a responder takes no FPDU, and ends TCP with a FIN so that its Reply arrives
covers: [MPA-10]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - reject: {private_data: busy}
      - expect_quiet: {for: 1ms}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: true, data: busy}
      - emit: {op: send, data: anyway}
      - expect_packet: {op: fin}
      - tcp_close
expect:
  wire:
    - {op: [rst, terminate], count: 0}
  metrics:
    qpsim.drops{reason=not_in_fpdu_mode}: 1
