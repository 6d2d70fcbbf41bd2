qpsim: 1
name: Two clients come at any time to a server with a backlog of one
covers: [L3]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - listen: {backlog: 1}
      - sleep: 0us..500us
      - accept
      - sleep: 1s
      - unlisten
  client:
    replicas: 2
    steps:
      - sleep: 0us..1ms
      - connect: {to: server, wait: false}
