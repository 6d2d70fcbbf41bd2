# 127 x 2,000,000 bytes are 62,103 packets with 82 bytes of framing each: 20,727 us on the last link.
# Each frame's time is rounded up to a nanosecond, which adds 47 us, and a round trip 15.
qpsim: 1
name: An incast with PFC loses nothing, and takes the time that its bytes need
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network: {topology: {fat_tree: {k: 8}}}
hosts:
  sink:
    steps:
      - reg_mr: {name: buf, size: 2000000, access: [local_write, remote_write]}
      - repeat:
          times: 127
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
      - signal: go
  src:
    replicas: 127
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 2000000}
      - expect_send_wc
expect:
  metrics:
    qpsim.network.dropped: 0
    qpsim.retransmissions: 0
    qpsim.work.max_ns: {min: 20727us, max: 20800us}
