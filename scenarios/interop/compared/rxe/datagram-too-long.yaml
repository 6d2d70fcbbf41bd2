qpsim: 1
name: A datagram that is longer than its receive
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - create_qp: {name: qp, type: ud}
      - recv: {size: 64}
      - listen: {port_space: udp}
      - accept
      - expect_recv_wc: {status: LOC_QP_OP_ERR}
      - expect_qp: {state: ERR}
      - expect_quiet: 100ms
  client:
    profile: rxe
    steps:
      - create_qp: {name: qp, type: ud}
      - connect: server
      - send: {size: 100}
      - expect_send_wc
