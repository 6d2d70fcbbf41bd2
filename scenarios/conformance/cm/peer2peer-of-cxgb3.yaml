qpsim: 1
name: With peer2peer, a cxgb3 initiator frees the responder by an empty Read
covers: [VB-61]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
      - send: {data: first}
  client:
    profile: cxgb3-t3b
    device: {mpa: {peer_to_peer: true}}
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - expect_recv_wc: {data: first}
      - expect_quiet: {for: 1ms}
expect:
  wire:
    - {op: mpa_request, revision: 1}
    - {from: client, op: read_request, size: 0}
