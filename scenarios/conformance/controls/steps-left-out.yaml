qpsim: 1
name: Steps that never run, or that allow any errno, show no refusal
transport: [roce, ib]
faults:
  - crash: {host: crashes, at: 1ms}
hosts:
  crashes:
    steps:
      - sleep: 2ms
      - modify_qp: {state: RTS, errno: EINVAL}
  skips:
    steps:
      - modify_qp: {state: RTS, errno: EINVAL, only: iwarp}
      - modify_qp: {state: RTS, errno: any}
      - repeat:
          times: 0
          steps:
            - modify_qp: {state: RTS, errno: EINVAL}
      - expect_quiet: {for: 3ms}
