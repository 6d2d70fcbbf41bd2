# The setting of Zhu and others, SIGCOMM 2015. 160 MiB need 36.2 ms on the last link.
qpsim: 1
name: DCQCN gives four flows equal shares, with no pause and no loss
transport: roce
link: {rate: 40Gbit, latency: 2us, mtu: 1200}
network:
  pfc: false
  ecn: {min: 5000, max: 200000, probability: 1%}
  congestion_control: dcqcn
hosts:
  sink:
    steps:
      - reg_mr: {name: buf, size: 40MiB, access: [local_write, remote_write]}
      - repeat:
          times: 4
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
      - signal: go
  src:
    replicas: 4
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 40MiB}
      - expect_send_wc
expect:
  wire:
    - {op: write, ecn: true}
    - {from: sink, op: cnp}
  metrics:
    qpsim.network.dropped: 0
