qpsim: 1
name: mlx5 takes the completions of a destroyed QP out of their CQ, and standard leaves them
transport: [roce, ib]
hosts:
  removes:
    profile: mlx5
    steps:
      - recv
      - modify_qp: {state: ERR}
      - sleep: 1ms
      - destroy_qp
      - poll_cq: {found: 0}
  keeps:
    steps:
      - recv
      - modify_qp: {state: ERR}
      - sleep: 1ms
      - destroy_qp
      - poll_cq: {found: 1}
