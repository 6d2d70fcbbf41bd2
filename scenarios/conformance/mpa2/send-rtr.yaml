qpsim: 1
name: A Send RTR takes MSN 1, but no receive and no completion
covers: [MPA2-12]
hosts:
  server:
    device: {mpa: {rtr: [send]}}
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: hello}
  client:
    device: {mpa: {revision: 2, peer_to_peer: true}}
    steps:
      - connect: {to: server}
      - send: {data: hello, wr_id: 7}
      - expect_send_wc: {wr_id: 7}
expect:
  wire:
    - {from: client, op: send, msn: 1, size: 0}
    - {from: client, op: send, msn: 2, data: hello}
