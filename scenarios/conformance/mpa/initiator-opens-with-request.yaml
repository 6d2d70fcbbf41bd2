qpsim: 1
name: An initiator opens with a plain Request that asks for CRC, and waits for the Reply
covers: [MPA-1, MPA-9, MPA2-4]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request, crc: true, markers: false, reject: false, revision: 1, enhanced: false, data: knock}
      - expect_quiet: {for: 1ms}
      - emit: {op: mpa_reply, private_data: come in}
      - expect_packet: {op: send, data: hello}
  client:
    steps:
      - connect: {to: server, private_data: knock, expect: {event: ESTABLISHED, private_data: come in}}
      - send: {data: hello}
