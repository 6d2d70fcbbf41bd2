qpsim: 1
name: The server stops listening at about the time that a client connects
covers: [L4]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - listen
      - sleep: 0us..200us
      - unlisten
  client:
    steps:
      - sleep: 0us..200us
      - connect: {to: server, port: 7471, wait: false}
