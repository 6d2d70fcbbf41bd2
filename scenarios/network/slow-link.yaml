# Eight hosts pass 1 MiB round a ring four times, and one of them has a slow link. See docs/network.md.
qpsim: 1
name: One slow link in a ring of eight
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network:
  topology: {leaf_spine: {leaves: 2, spines: 2}}
  ecn: {min: 100KiB, max: 1MiB}
  congestion_control: dcqcn
hosts:
  rank:
    replicas: 8
    steps:
      - create_qp: {name: previous}
      - recv: {qp: previous, size: 1MiB, count: 4}
      - listen
      - parallel:
          - [{accept: {qp: previous}}]
          - [{connect: {to: "rank-${(replica + 1) % 8}"}}]
      - repeat:
          times: 4
          steps:
            - send: {size: 1MiB}
            - expect_recv_wc: {qp: previous}
            - expect_send_wc
  rank-3: {link: {rate: 25Gbit}}
