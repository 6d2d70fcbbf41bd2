qpsim: 1
name: A responder's Send, and its first marker, wait for the initiator's first FPDU
covers: [MPA-11, VB-61]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - send: {data: early}
      - expect_recv_wc: {data: first}
      - expect_send_wc
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, markers: true}
      - expect_packet: {op: mpa_reply}
      - expect_quiet: {for: 1ms}
      - emit: {op: send, data: first}
      - expect_packet: {op: send, data: early}
expect:
  wire:
    - {from: server, op: tcp_data, count: 0}
