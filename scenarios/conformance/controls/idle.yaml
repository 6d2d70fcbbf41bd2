# CoverageTest runs the files of this folder to show that its witnesses can fail.
qpsim: 1
name: Hosts that do nothing see nothing
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - expect_quiet: {for: 1ms}
  client:
    steps:
      - expect_quiet: {for: 1ms}
