qpsim: 1
name: A host whose adapter has failed has a working one after a reboot
transport: [iwarp, roce, ib]
faults:
  - device_fatal: {host: server, at: 1ms}
  - crash: {host: server, at: 2ms, for: 1ms}
hosts:
  server:
    steps:
      - expect_async: DEVICE_FATAL
    after_reboot:
      - accept
  client:
    steps:
      - connect: server
