qpsim: 1
name: A reset before the handshake ends leaks a reference to the listener of cxgb3
covers: [L7]
faults:
  - reset: {from: server, op: syn_ack}
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server, errno: ECONNREFUSED}
expect:
  cpl:
    - {message: PASS_ESTABLISH, count: 0}
  invariant: no_leak
