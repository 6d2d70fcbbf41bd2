qpsim: 1
name: The initiator offers every RTR, and an empty Write frees the responder to send first
covers: [MPA2-10, MPA2-11, MPA2-12, VB-61]
hosts:
  server:
    device: {mpa: {rtr: [write]}}
    steps:
      - listen
      - accept
      - send: {data: first}
  client:
    device: {mpa: {revision: 2, peer_to_peer: true}}
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - expect_recv_wc: {data: first}
      - expect_quiet: {for: 1ms}
expect:
  wire:
    - {op: mpa_request, peer_to_peer: true, rtr_send: true, rtr_write: true, rtr_read: true}
    - {op: mpa_reply, peer_to_peer: true, rtr_send: false, rtr_write: true, rtr_read: false}
    - {from: client, op: write, size: 0}
    - {from: server, op: send}
