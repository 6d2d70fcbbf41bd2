qpsim: 1
name: A ULPDU of 64768 bytes is delivered, and one of 64769 is refused
covers: [MPA-12, 1/0/00]
link: {mtu: 9000}
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64KiB, count: 2}
      - accept
      - expect_recv_wc: {pattern: 64750}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, size: 64750}
      - emit: {op: send, size: 64751}
      - expect_packet: {op: terminate, cause: 1/0/00, hdrct: none}
      - tcp_close
