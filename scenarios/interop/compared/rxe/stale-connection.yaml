qpsim: 1
name: A REQ from a QP that still has a connection draws a REJ with reason 10, and a DREQ for that connection
transport: roce
chaos: false
# Linux cannot be made to crash, so there the id is destroyed and its DREQ lost.
faults:
  - drop: {from: client, op: cm_dreq, optional: true}
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - accept
      - expect_cm: {event: DISCONNECTED, status: SUCCESS}
  client:
    profile: rxe
    steps:
      - connect: server
      - sleep: 200ms
      - inject: {crash: {host: client, for: 200ms}}
    after_reboot:
      - connect: {to: server, expect: {event: REJECTED, status: 10}}
      - sleep: 1s
expect:
  wire:
    - {from: server, op: cm_rej, reason: 10}
    - {from: server, op: cm_dreq}
    - {from: client, op: cm_drep}
