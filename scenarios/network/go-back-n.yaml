# A round trip holds W = 50 packets. At a loss of p, the share of goodput is (1 - p) / (1 - p + pW): 84% at 1/256.
qpsim: 1
name: Each loss costs go-back-N a round trip of packets
transport: roce
link: {rate: 100Gbit, latency: 3925ns, mtu: 4200}
network: {}
faults:
  - drop: {op: write, last: false, chance: 0.390625%}
hosts:
  sink:
    steps:
      - reg_mr: {name: buf, size: 128MiB, access: [local_write, remote_write]}
      - repeat:
          times: 1
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
      - signal: go
  src:
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 128MiB}
      - expect_send_wc
expect:
  wire:
    - {op: nak, count: {min: 64}}
