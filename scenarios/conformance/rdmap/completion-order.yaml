qpsim: 1
name: A Send behind a Read goes out at once, but completes only after the Read's last byte
covers: [RDMAP-15, RDMAP-16]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: read_request}
      - expect_packet: {op: send}
      - emit: {op: read_response, data: "in ", last: false}
      - await: waited
      - emit: {op: read_response, data: two}
  client:
    steps:
      - connect: {to: server}
      - read: {rkey: 0x100, size: 6}
      - send: {data: behind}
      - expect_quiet: {for: 1ms}
      - signal: waited
      - expect_send_wc: {wr_id: 1, data: in two}
      - expect_send_wc: {wr_id: 2, opcode: SEND}
