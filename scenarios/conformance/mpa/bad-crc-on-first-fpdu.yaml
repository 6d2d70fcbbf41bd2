qpsim: 1
name: A responder that has validated no FPDU closes without a Terminate
covers: [MPA-11]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR, terminate_sent: none}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, data: damaged, crc: false}
      - expect_packet: {op: fin}
      - tcp_close
