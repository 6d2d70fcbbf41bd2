qpsim: 1
name: The responder names an RTR of its own, and an initiator without it terminates with MPA error 7
covers: [MPA2-11, MPA2-13, 2/0/07]
hosts:
  server:
    device: {mpa: {rtr: [read]}}
    steps:
      - listen
      - accept
      - expect_qp: {terminate_received: 2/0/07}
  client:
    device: {mpa: {revision: 2, peer_to_peer: true, rtr: [send, write]}}
    steps:
      - connect: {to: server, expect: {event: CONNECT_ERROR}}
expect:
  wire:
    - {op: mpa_reply, peer_to_peer: true, rtr_read: true}
    - {from: client, op: terminate, cause: 2/0/07, hdrct: none}
