# This one needs no particular order: under cxgb3 every seed shows it.
qpsim: 1
name: A client tries two servers at about the same time, and the second has left a stale ARP entry behind
covers: [L6]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - accept
  client:
    steps:
      - create_qp: {name: backup}
      - add_neighbour: 10.0.0.99
      - parallel:
          - - sleep: 0us..100us
            - connect: {to: server}
          - - sleep: 0us..100us
            - connect: {qp: backup, to: 10.0.0.99, wait: false}
