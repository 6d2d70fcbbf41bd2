qpsim: 1
name: Only a step that names a port's event sees it
transport: [iwarp, roce, ib]
faults:
  - link_down: {host: server, at: 1ms, for: 1ms}
hosts:
  server:
    steps:
      - create_cq: {name: recv_cq, depth: 1}
      - recv: {count: 2}
      - accept
      - expect_quiet: {for: 3ms}
      - signal: back
      - expect_async: {event: CQ_ERR}
      - expect_async: {event: PORT_ERR}
  client:
    steps:
      - connect: server
      - await: back
      - send: {size: 8, count: 2}
