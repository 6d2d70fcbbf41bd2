qpsim: 1
name: A cxgb3 responder closes TCP on an enhanced Request, and takes a plain one on the next connection
covers: [MPA2-3]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, enhanced: true}
      - expect_packet: {op: rst}
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
