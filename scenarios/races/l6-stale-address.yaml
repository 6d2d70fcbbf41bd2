# This one needs no particular order: under cxgb3 every seed shows it.
qpsim: 1
name: A client tries two servers at about the same time, and no host has the second's address
covers: [L6]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - accept
  client:
    steps:
      - create_qp: {name: backup}
      - parallel:
          - - sleep: 0us..100us
            - connect: {to: server}
          - - sleep: 0us..100us
            - connect: {qp: backup, to: 10.0.0.99, wait: false}
