qpsim: 1
name: Written for RoCE, and explored with --transport iwarp
transport: iwarp
seed: 1
strategy: uniform
hosts:
  server: {profile: standard, steps: [accept]}
  client:
    profile: standard
    steps:
      - connect:
          to: server
      - disconnect
      - expect_cm: TIMEWAIT_EXIT
