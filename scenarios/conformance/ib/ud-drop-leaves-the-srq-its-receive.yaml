qpsim: 1
name: A datagram that is too long leaves an SRQ's receive for another QP
transport: [roce, ib]
covers: [VB-50]
hosts:
  a:
    steps:
      - create_qp: {type: ud}
      - pair
      - send: {to: b.first, size: 100}
      - send: {to: b.second, data: fits}
  b:
    steps:
      - create_srq
      - recv: {srq: srq, size: 64}
      - create_qp: {name: first, type: ud, srq: srq}
      - create_qp: {name: second, type: ud, srq: srq}
      - pair: {qp: first}
      - pair: {qp: second}
      - expect_recv_wc: {qp: second, data: fits}
