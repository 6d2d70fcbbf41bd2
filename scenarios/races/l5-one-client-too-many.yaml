qpsim: 1
name: A server takes one client, and a second that it will not answer may crash before it asks
covers: [L5]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - accept
      - signal: busy
  first:
    steps:
      - connect: {to: server}
  second:
    steps:
      - await: busy
      - parallel:
          - - sleep: 0us..1ms
            - connect: {to: server, wait: false}
          - - sleep: 0us..100us
            - inject: {crash: {host: second}}
