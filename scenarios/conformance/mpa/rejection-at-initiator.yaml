qpsim: 1
name: A rejected initiator gets the private data and sends no FPDU
covers: [MPA-10, VB-62]
hosts:
  server:
    steps:
      - listen
      - reject: {private_data: busy}
  client:
    device: {mpa: {revision: 2, peer_to_peer: true}}
    steps:
      - connect: {to: server, expect: {event: REJECTED, status: ECONNREFUSED, private_data: busy}}
      - send: {data: anyway, errno: EINVAL}
expect:
  wire:
    - {op: [send, write, read_request, terminate], count: 0}
