# The pauses of one adapter spread from its leaf to the spine and on, and stop a flow that is for another host.
# With --sweep network.pfc.watchdog=1ms, the bystander gets through while the storm still lasts.
qpsim: 1
name: A pause storm stalls the network, tier by tier
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network:
  topology: {leaf_spine: {leaves: 2, spines: 1}}
  buffer: 2MiB
faults:
  - pause_storm: {host: broken, at: 100us, for: 5ms}
hosts:
  broken:
    steps:
      - reg_mr: {name: buf, size: 4MiB, access: [local_write, remote_write]}
      - repeat:
          times: 1
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
      - signal: go
  sound:
    steps:
      - reg_mr: {name: buf, size: 4MiB, access: [local_write, remote_write]}
      - repeat:
          times: 1
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
  src:
    steps:
      - connect: broken
      - await: go
      - write: {remote: broken.buf, size: 4MiB}
      - expect_send_wc
  bystander:
    steps:
      - connect: sound
      - await: go
      - write: {remote: sound.buf, size: 4MiB}
      - expect_send_wc
expect:
  wire:
    - {from: broken, op: pause}
    - {from: leaf-0, to: spine-0, op: pause}
    - {from: spine-0, to: leaf-1, op: pause}
    - {from: leaf-1, to: bystander, op: pause}
