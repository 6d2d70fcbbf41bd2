qpsim: 1
name: A FIN before a message's last segment aborts the stream, and the message is not delivered
covers: [DDP-18, DDP-10]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, data: half, last: false}
      - tcp_close
      - expect_packet: {op: terminate, cause: 2/0/01}
      - expect_packet: {op: fin}
