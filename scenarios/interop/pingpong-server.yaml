# Start this, and then on Linux: ibv_rc_pingpong -g 1 -s 2501 -n 201 192.0.2.1
qpsim: 1
name: Exchanges 201 Sends each way with ibv_rc_pingpong, as its server
transport: roce
hosts:
  server:
    address: 192.0.2.1
    steps:
      - create_qp: {name: qp, recv_depth: 201}
      - reg_mr: {name: zeros, size: 2501}
      - reg_mr: {name: echo, size: 2501}
      - recv: {local: echo, count: 201}
      - oob_listen: {port: 18515}
      - oob_accept
      - expect_oob: {data: "0000:${?qpn:6}:${?psn:6}:${?peer:32}\0"}
      - pair: {ah_attr: "${peer}", dest_qp_num: "${qpn}", rq_psn: "${psn}", sq_psn: 0xffff00, path_mtu: 1024}
      - oob_send: {data: "0000:${qp.number:6}:ffff00:${gid:32}\0"}
      - expect_oob: {data: "done\0"}
      - expect_recv_wc: {byte_len: 2501}
      # The tool sends from the buffer that it receives into, so each message must come back.
      - repeat:
          times: 100
          steps:
            - send: {size: 2501, signaled: false}
            - expect_recv_wc: {pattern: 2501}
            - send: {local: zeros}
            - expect_recv_wc: {byte_len: 2501}
            - expect_memory: {local: echo, zeros: 2501}
            - expect_send_wc
      - send: {size: 2501}
      - expect_send_wc
