qpsim: 1
name: A FIN in the middle of an FPDU is an error, not a graceful close
covers: [MPA-23, 2/0/01]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: fine}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_qp: {state: ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, data: fine}
      - emit: {hex: "0016 4143 0000"}
      - tcp_close
      - expect_packet: {op: terminate, cause: 2/0/01, hdrct: none}
      - expect_packet: {op: fin}
