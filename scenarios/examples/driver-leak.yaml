qpsim: 1
name: The cxgb3 driver never answers a connect whose ARP fails
hosts:
  client:
    profile: cxgb3-t3b # with `standard` the answer is CONNECT_ERROR, EHOSTUNREACH
    steps:
      - add_neighbour: 10.0.0.99
      - connect: {to: 10.0.0.99, wait: false}
expect:
  invariant: connect_answered
