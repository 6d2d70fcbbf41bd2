qpsim: 1
name: The peer closes while the application is deciding whether to accept
covers: [L1]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST}
      - sleep: 0us..200us
      - accept: {wait: false, errno: any}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - sleep: 0us..200us
      - tcp_close
