qpsim: 1
name: A host runs after_reboot each time that it comes back, and may use its names again
transport: [iwarp, roce, ib]
faults:
  - crash: {host: node, at: 1ms, for: 1ms}
  - crash: {host: node, at: 3ms, for: 1ms}
hosts:
  node:
    steps:
      - reg_mr: {name: buf, data: old}
    after_reboot:
      - reg_mr: {name: buf, size: 3}
      - expect_memory: {local: buf, zeros: 3}
      - connect: {to: peer, port: 9, expect: REJECTED}
  peer:
    steps: []
expect:
  wire:
    - {op: syn, count: 2, only: iwarp}
    - {op: cm_req, count: 2, only: [roce, ib]}
