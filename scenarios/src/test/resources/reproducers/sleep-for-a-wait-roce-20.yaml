qpsim: 1
name: A sleep stands in for a wait, and the default timeout is written out
transport: roce
seed: 20
strategy: pct
faults:
  - corrupt: {nth: 7, optional: true}
  - corrupt: {nth: 96, optional: true}
  - corrupt: {nth: 130, optional: true}
hosts:
  server:
    profile: standard
    steps:
      - reg_mr: {name: buf, size: 64KiB, access: [local_write, remote_write]}
      - accept
      - sleep: 50us
      - expect_memory: {local: buf, pattern: 64KiB}
  client:
    profile: standard
    steps:
      - connect:
          to: server
      - write: {remote: server.buf, size: 64KiB}
