# Each flow goes two hops clockwise, so each link between switches waits for the next.
qpsim: 1
name: Three flows round a ring of switches deadlock
transport: [roce, ib]
link: {rate: 100Gbit, latency: 1us, mtu: 4200}
network:
  topology:
    switches: [a, b, c]
    links: [[a, b], [b, c], [c, a]]
    routes:
      - {at: a, to: c, via: b}
      - {at: b, to: a, via: c}
      - {at: c, to: b, via: a}
  buffer: 512KiB
hosts:
  rank:
    replicas: 3
    steps:
      - create_qp: {name: from_other}
      - recv: {qp: from_other, size: 8MiB}
      - listen
      - parallel:
          - [{accept: {qp: from_other}}]
          - [{connect: {to: "rank-${(replica + 2) % 3}"}}]
      - send: {size: 8MiB}
      - expect_send_wc
      - expect_recv_wc: {qp: from_other}
expect:
  invariant: no_deadlock
