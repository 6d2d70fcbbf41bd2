# The hosts of victim.yaml, in the setting of dcqcn.yaml. The victim starts once the others have settled, and is owed 3/4
# of its link: 128 MiB take 36.5 ms at that rate, and 110 ms at 1/4.
qpsim: 1
name: DCQCN spares the victim
transport: roce
link: {rate: 40Gbit, latency: 1us, mtu: 4200}
network:
  topology:
    switches: [left, right]
    links:
      - [left, right]
      - [far, left]
      - [victim, left]
      - [near-0, right]
      - [near-1, right]
      - [near-2, right]
      - [sink, right]
      - [idle, right]
  ecn: {min: 5000, max: 200000, probability: 1%}
  congestion_control: dcqcn
hosts:
  sink:
    steps:
      - reg_mr: {name: buf, size: 96MiB, access: [local_write, remote_write]}
      - repeat:
          times: 4
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
      - signal: go
  idle:
    steps:
      - reg_mr: {name: buf, size: 128MiB, access: [local_write, remote_write]}
      - repeat:
          times: 1
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
  near:
    replicas: 3
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 96MiB}
      - expect_send_wc
  far:
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 96MiB}
      - expect_send_wc
  victim:
    steps:
      - connect: idle
      - await: go
      - sleep: 20ms
      - write: {remote: idle.buf, size: 128MiB}
      - expect_send_wc
expect:
  metrics:
    qpsim.work.max_ns{host=victim}: {max: 55ms}
