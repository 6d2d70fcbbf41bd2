# The ring of deadlock.yaml. What the watchdog discards is sent again.
qpsim: 1
name: A watchdog ends a deadlock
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
  pfc: {watchdog: 2ms}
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
  metrics:
    qpsim.drops{reason=watchdog}: {min: 1}
