qpsim: 1
name: A link that goes down and comes back gives its own host PORT_ERR and then PORT_ACTIVE
transport: [iwarp, roce, ib]
faults:
  - link_down: {host: server, at: 1ms, for: 1ms}
hosts:
  server:
    steps:
      - expect_async: {event: PORT_ERR, within: 1ms}
      - sleep: 900us
      - expect_async: {event: PORT_ACTIVE, within: 100us}
