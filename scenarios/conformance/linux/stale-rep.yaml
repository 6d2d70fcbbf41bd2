qpsim: 1
name: A REP from a rebooted host's QP, with which a connection still stands, is rejected as stale
transport: [roce, ib]
chaos: false # if the REJ is lost, the REP comes again when the old connection has gone
hosts:
  server:
    steps:
      - accept
      - await: connected
      - inject: {crash: {host: server, for: 1s}}
    after_reboot:
      - listen
      - signal: back
      - accept: {expect: {event: REJECTED, status: 10}}
  client:
    steps:
      - connect: server
      - signal: connected
      - await: back
      - create_qp: {name: second}
      - connect: {qp: second, to: server, wait: false}
      - expect_cm: {qp: qp, event: DISCONNECTED}
expect:
  wire:
    - {from: client, op: cm_rej, reason: 10}
    - {from: client, op: cm_dreq}
