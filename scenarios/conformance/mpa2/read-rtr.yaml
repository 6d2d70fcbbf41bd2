qpsim: 1
name: A Read RTR takes MSN 1 of queue 1, and raises an IRD of 0 to 1
covers: [MPA2-12]
hosts:
  server:
    device: {mpa: {rtr: [read]}}
    steps:
      - reg_mr: {name: buf, data: hello, access: [remote_read]}
      - listen
      - accept: {ird: 0}
  client:
    device: {mpa: {revision: 2, peer_to_peer: true}}
    steps:
      - connect: {to: server}
      - read: {remote: server.buf, size: 5}
      - expect_send_wc: {data: hello}
expect:
  wire:
    - {op: mpa_reply, ird: 1, rtr_read: true}
    - {from: client, op: read_request, msn: 1, size: 0}
    - {from: server, op: read_response, size: 0}
    - {from: client, op: read_request, msn: 2, size: 5}
