qpsim: 1
name: A host that will come back still counts while its peer crashes in a wait
transport: [iwarp, roce, ib]
faults:
  - crash: {host: server, at: 1ms, for: 1s}
  - crash: {host: client, at: 2ms, for: 1s}
hosts:
  server:
    steps: []
    after_reboot:
      - accept
  client:
    steps:
      - expect_recv_wc
    after_reboot:
      - connect: server
