# far shares the sink with three others, and gets 1/4 of its link. The victim shares only the link between the
# switches with far, and so could have 3/4. But that link is paused as a whole: 16 MiB take 5.5 ms, not 1.8.
qpsim: 1
name: A pause slows a flow that does not go near the congestion
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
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
  idle:
    steps:
      - reg_mr: {name: buf, size: 16MiB, access: [local_write, remote_write]}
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
      - write: {remote: sink.buf, size: 24MiB}
      - expect_send_wc
  far:
    steps:
      - connect: sink
      - await: go
      - write: {remote: sink.buf, size: 24MiB}
      - expect_send_wc
  victim:
    steps:
      - connect: idle
      - await: go
      - write: {remote: idle.buf, size: 16MiB}
      - expect_send_wc
expect:
  metrics:
    qpsim.work.max_ns{host=victim}: {min: 4900us, max: 6000us}
