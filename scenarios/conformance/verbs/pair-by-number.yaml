qpsim: 1
name: Two QPs pair by the numbers that their hosts send each other over a first connection
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: second
      - recv
      - recv: {qp: second}
      - accept
      - expect_recv_wc: {data: "${?qpn:6}:${?psn:6}:${?peer:32}"}
      - pair: {qp: second, ah_attr: "${peer}", dest_qp_num: "${qpn}", rq_psn: "${psn}", sq_psn: 7}
      - send: {hex: "${second.number:6}"}
      - expect_recv_wc: {qp: second, data: hello}
  client:
    steps:
      - create_qp: second
      - recv
      - connect: server
      - send: {data: "${second.number:6}:abcdef:${gid:32}"}
      - expect_recv_wc: {hex: "${?qpn:6}"}
      - pair: {qp: second, ah_attr: server, dest_qp_num: "${qpn}", rq_psn: 7, sq_psn: 0xabcdef}
      - send: {qp: second, data: hello}
      - expect_send_wc: {qp: second}
