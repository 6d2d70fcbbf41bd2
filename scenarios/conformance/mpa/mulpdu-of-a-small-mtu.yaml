qpsim: 1
name: An MSS of 536 gives a MULPDU of 530, or 522 with markers
covers: [MPA-21, DDP-6]
link: {mtu: 576}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 1KiB}
      - accept
      - expect_recv_wc: {pattern: 600}
      - send: {size: 600}
  client:
    device: {mpa: {markers: true}}
    steps:
      - recv: {size: 1KiB}
      - connect: {to: server}
      - send: {size: 600}
      - expect_recv_wc: {pattern: 600}
expect:
  wire:
    - {from: client, op: send, mo: 0, size: 512}
    - {from: server, op: send, mo: 0, size: 504}
