# Four flows are hashed onto four spines. Over many seeds they use 1 - (3/4)^4 = 68.4% of them.
# Try --sweep seed=1..100 --report ecmp.html.
qpsim: 1
name: Flows collide on equal paths
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network:
  topology: {leaf_spine: {leaves: 2, spines: 4}}
hosts:
  src:
    replicas: 4
    steps:
      - connect: "sink-${replica}"
      - send: {size: 1MiB}
      - expect_send_wc
  sink:
    replicas: 4
    steps:
      - recv: {size: 1MiB}
      - accept
      - expect_recv_wc
