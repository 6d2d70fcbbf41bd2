qpsim: 1
name: A reset before the handshake ends leaves nothing behind
covers: [L7]
faults:
  - reset: {from: server, op: syn_ack}
hosts:
  server:
    steps:
      - listen
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server, errno: ECONNREFUSED}
expect:
  cpl:
    - {message: PASS_ESTABLISH, count: 0}
    - {message: ABORT_REQ_RSS, count: 2}
  metrics:
    qpsim.tids{kind=hwtid}: 0
