qpsim: 1
name: Without the A flag the RTR flags are ignored, so an empty Send is an ordinary one
covers: [MPA2-10]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {byte_len: 0}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, peer_to_peer: false, rtr_send: true, rtr_write: true, rtr_read: true}
      - expect_packet: {op: mpa_reply, peer_to_peer: false, rtr_send: false, rtr_write: false, rtr_read: false}
      - emit: {op: send}
