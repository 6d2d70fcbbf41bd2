qpsim: 1
name: A FIN aborts the stream while any Send is unfinished, not only the latest
covers: [DDP-18, DDP-10]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR, count: 2}
      - expect_qp: {state: ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, msn: 1, data: half, last: false}
      - emit: {op: send, msn: 2, data: whole}
      - tcp_close
      - expect_packet: {op: terminate, cause: 2/0/01}
      - expect_packet: {op: fin}
