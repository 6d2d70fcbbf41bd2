# 100,000,000 bytes on 8 hosts are 14 steps of an eighth each: 14 ms at 100 Gbit/s, and 14.28 ms with headers.
qpsim: 1
name: A ring all-reduce on eight hosts
transport: roce
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network:
  topology: {leaf_spine: {leaves: 2, spines: 2}}
hosts:
  rank:
    replicas: 8
    steps:
      - reg_mr: {name: out, size: 12500000}
      - reg_mr: {name: in, size: 12500000, access: [local_write]}
      - create_qp: {name: previous}
      - recv: {qp: previous, local: in}
      - listen
      - parallel:
          - [{accept: {qp: previous}}]
          - [{connect: {to: "rank-${(replica + 1) % 8}"}}]
      - repeat:
          times: 14
          steps:
            - send: {local: out}
            - expect_recv_wc: {qp: previous}
            - recv: {qp: previous, local: in}
            - expect_send_wc
