qpsim: 1
name: Two hosts pair their QPs as ibv_rc_pingpong does, over a TCP connection of their own
transport: [roce, ib]
hosts:
  server:
    steps:
      - oob_listen: 18515
      - recv
      - oob_accept
      - expect_oob: "0000:${?qpn:6}:${?psn:6}:${?peer:32}\0"
      - pair: {ah_attr: "${peer}", dest_qp_num: "${qpn}", rq_psn: "${psn}", sq_psn: 0x000200}
      - oob_send: "0000:${qp.number:6}:000200:${gid:32}\0"
      - expect_oob: "done\0"
      - expect_recv_wc: {data: ping}
  client:
    steps:
      - oob_connect: {to: server, port: 18515}
      - oob_send: "0000:${qp.number:6}:000100:${gid:32}\0"
      - expect_oob: "0000:${?qpn:6}:${?psn:6}:${?peer:32}\0"
      - pair: {ah_attr: "${peer}", dest_qp_num: "${qpn}", rq_psn: "${psn}", sq_psn: 0x000100}
      - oob_send: "done\0"
      - oob_close
      - send: {data: ping}
      - expect_send_wc
