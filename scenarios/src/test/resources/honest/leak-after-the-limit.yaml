# run must fail for no_leak, though tear-down goes on past the time limit.
qpsim: 1
name: A listener leaks, and the time limit leaves no room to close the other connection
time_limit: 1ms
faults:
  - reset: {to: peer, op: syn_ack}
hosts:
  server:
    profile: cxgb3-t3b
    steps: [accept, sleep: 993us]
  client:
    steps: [connect: server]
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server, errno: ECONNREFUSED}
