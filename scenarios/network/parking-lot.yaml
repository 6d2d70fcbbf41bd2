# PFC shares a queue among its ingress ports, not among flows: near gets 1/2 of the link, and each far host 1/6.
# The sizes are in that ratio, so all end together, after 48 MiB of time on the last link: 4.1 ms.
qpsim: 1
name: The parking lot, in which a sender beside the receiver takes half
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network:
  topology:
    switches: [left, right]
    links: [[left, right], [far-0, left], [far-1, left], [far-2, left], [near, right], [sink, right]]
  buffer: 2MiB
hosts:
  sink:
    steps:
      - reg_mr: {name: buf, size: 24MiB, access: [local_write, remote_write]}
      - repeat:
          times: 4
          steps:
            - create_qp: {name: "q${i}"}
            - accept: {qp: "q${i}"}
      - signal: go
  near:
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 24MiB}
      - expect_send_wc
  far:
    replicas: 3
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 8MiB}
      - expect_send_wc
expect:
  metrics:
    qpsim.work.max_ns{host=near}: {min: 3900us, max: 4200us}
    qpsim.work.max_ns{host=far-0}: {min: 3900us, max: 4200us}
