qpsim: 1
name: A repeated REQ draws an MRA, after which the requester waits in silence
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - expect_cm: CONNECT_REQUEST
      # Longer than two timeouts of a REQ.
      - sleep: 14s
      - accept
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: server
      - disconnect
      - expect_cm: DISCONNECTED
expect:
  wire:
    - {op: cm_req}
    - {op: cm_req}
    - {from: server, op: cm_mra}
    - {op: cm_rep}
    - {op: cm_req, count: 2}
    - {op: cm_mra, count: 1}
