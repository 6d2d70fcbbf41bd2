qpsim: 1
name: A datagram to a group reaches each QP that is attached, with a GRH, and no other
transport: [roce, ib]
hosts:
  stays:
    steps:
      - create_qp: {type: ud}
      - pair
      - recv: {count: 2}
      - attach_mcast: 239.1.1.1
      - signal: stays
      - expect_recv_wc: {data: one, grh: true}
      - expect_recv_wc: {data: two}
  leaves:
    steps:
      - create_qp: {type: ud}
      - pair
      - recv: {count: 2}
      - attach_mcast: 239.1.1.1
      - attach_mcast: 239.1.1.2
      - signal: leaves
      - expect_recv_wc: {data: one}
      - detach_mcast: 239.1.1.1
      - signal: left
      - expect_quiet: {for: 1ms}
  sender:
    steps:
      - create_qp: {type: ud}
      - pair
      - await: stays
      - await: leaves
      - send: {to: 239.1.1.1, data: one}
      - await: left
      - send: {to: 239.1.1.1, data: two}
      - expect_send_wc: {count: 2}
expect:
  wire:
    - {op: send, dest_qp: 0xFFFFFF, count: 2}
