qpsim: 1
name: After a bad CRC no FPDU goes up, and TCP stays open for the Terminate
covers: [MPA-23, MPA-24, MPA-25, DDP-19]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 3}
      - accept
      - expect_recv_wc: {data: fine}
      - expect_async: {event: QP_FATAL}
      - expect_recv_wc: {status: WR_FLUSH_ERR, count: 2}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, data: fine}
      - emit: {op: send, data: damaged, crc: false}
      - emit: {op: send, msn: 2, data: fine again}
      - expect_packet: {op: terminate, payload: "20020000"}
      - expect_packet: {op: fin}
      - tcp_close
expect:
  wire:
    - {op: rst, count: 0}
