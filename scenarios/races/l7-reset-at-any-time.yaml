qpsim: 1
name: A reset may take the place of any packet of the start-up
covers: [L7]
unobserved_errors: ignore
faults:
  - reset: {chance: 5%}
hosts:
  server:
    steps:
      - listen
      - sleep: 1s
      - unlisten
  client:
    steps:
      - connect: {to: server, wait: false}
