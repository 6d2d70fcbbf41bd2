qpsim: 1
name: A ring all-reduce of 8 MiB on a fat tree of 128 hosts
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network: {topology: {fat_tree: {k: 8}}}
hosts:
  rank:
    replicas: 128
    steps:
      - reg_mr: {name: out, size: 64KiB}
      - reg_mr: {name: in, size: 64KiB, access: [local_write]}
      - create_qp: {name: previous}
      - recv: {qp: previous, local: in}
      - listen
      - parallel:
          - [{accept: {qp: previous}}]
          - [{connect: {to: "rank-${(replica + 1) % 128}"}}]
      - repeat:
          times: 254
          steps:
            - send: {local: out}
            - expect_recv_wc: {qp: previous}
            - recv: {qp: previous, local: in}
            - expect_send_wc
