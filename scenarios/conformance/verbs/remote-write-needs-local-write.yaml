qpsim: 1
name: A region that a peer may change must allow local_write
covers: [VB-22]
transport: [iwarp, roce, ib]
hosts:
  host:
    steps:
      - reg_mr: {name: a, size: 8, access: [remote_write], errno: EINVAL}
      - reg_mr: {name: b, size: 8, access: [remote_atomic], errno: EINVAL}
      - reg_mr: {name: c, size: 8, access: [remote_read]}
      - reg_mr: {name: d, size: 8, access: [local_write, remote_write, remote_atomic]}
