qpsim: 1
name: A segment that ends inside its header is refused
covers: [1/0/00]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {ulpdu: "4143 00000000 00000000 00000001 000000"}
      - expect_packet: {op: terminate, cause: 1/0/00, hdrct: none}
      - expect_packet: {op: fin}
      - tcp_close
