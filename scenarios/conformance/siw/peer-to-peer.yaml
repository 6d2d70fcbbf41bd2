qpsim: 1
name: In peer-to-peer mode siw offers Write and Read, and picks Write
hosts:
  server:
    profile: siw
    steps:
      - accept
  client:
    profile: siw
    device: {mpa: {peer_to_peer: true}}
    steps:
      - connect: server
expect:
  wire:
    - {op: mpa_request, rtr_write: true, rtr_read: true, rtr_send: false}
    - {op: mpa_reply, rtr_write: true, rtr_read: false, crc: false}
    - {op: write, size: 0}
