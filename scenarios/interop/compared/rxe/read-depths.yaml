qpsim: 1
name: Each end is shown the Read depths that would suit its peer, even above its own
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, ird: 3, ord: 2}
      - accept: {ird: 5, ord: 4}
      - expect_cm: DISCONNECTED
  client:
    profile: rxe
    steps:
      - connect: {to: server, ird: 2, ord: 3, expect: {event: ESTABLISHED, ird: 4, ord: 5}}
      - disconnect
      - expect_cm: DISCONNECTED
