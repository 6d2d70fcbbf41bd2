qpsim: 1
name: cxgb3 never answers a connect whose ARP fails, and keeps its atid
covers: [L6]
hosts:
  client:
    profile: cxgb3-t3b
    steps:
      - add_neighbour: 10.0.0.99
      - connect: {to: 10.0.0.99, wait: false}
expect:
  metrics:
    qpsim.tids{kind=atid}: 1
  invariant: connect_answered
