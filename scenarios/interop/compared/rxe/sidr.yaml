qpsim: 1
name: A SIDR_REP names the QP and the Q_Key to which a datagram then goes
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - create_qp: {name: qp, type: ud}
      - recv
      - listen: {port_space: udp}
      - accept
      - expect_recv_wc: {byte_len: 140}
      - expect_quiet: 100ms
  client:
    profile: rxe
    steps:
      - create_qp: {name: qp, type: ud}
      - connect: server
      - send: {size: 100}
      - expect_send_wc
expect:
  wire:
    - {op: cm_sidr_req}
    - {op: cm_sidr_rep}
    - {op: send, qkey: 0x01234567}
