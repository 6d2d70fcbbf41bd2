qpsim: 1
name: A Request without the S flag gets a plain Reply, even in revision 2
covers: [MPA2-2]
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, private_data: knock}
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, revision: 2, enhanced: false, private_data: knock}
      - expect_packet: {op: mpa_reply, enhanced: false, reject: false, size: 0}
