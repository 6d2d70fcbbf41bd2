# The sink pauses the switch, whose queue fills. In the round trip of the switch's own pause, 25,000 more bytes come.
qpsim: 1
name: A headroom of 19999 bytes overflows
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network: {buffer: 2MiB, pfc: {headroom: 19999}}
faults:
  - pause_storm: {host: sink, at: 50us, for: 200us}
hosts:
  sink:
    steps:
      - reg_mr: {name: buf, size: 4MiB, access: [local_write, remote_write]}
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
      - write: {remote: sink.buf, size: 4MiB}
      - expect_send_wc
expect:
  metrics:
    qpsim.network.dropped: {min: 1}
