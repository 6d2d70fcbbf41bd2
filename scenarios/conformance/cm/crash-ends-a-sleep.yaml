qpsim: 1
name: A crashed host's timers do not keep the run going
transport: [iwarp, roce]
time_limit: 1s
faults:
  - crash: {host: server, at: 1ms}
hosts:
  server:
    steps:
      - sleep: 1h
