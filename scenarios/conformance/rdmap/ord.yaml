qpsim: 1
name: A Read beyond ORD waits for a Response, and holds back the Send behind it
covers: [RDMAP-9, RDMAP-15, RDMAP-16]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: read_request, count: 2}
      - expect_quiet: {for: 1ms}
      - emit: {op: read_response}
      - expect_packet: {op: read_request, msn: 3}
      - expect_packet: {op: send}
      - emit: {op: read_response, count: 2}
  client:
    steps:
      - connect: {to: server, ord: 2}
      - read: {rkey: 0x100, size: 8, count: 3}
      - send: {data: behind}
      - expect_send_wc: {opcode: RDMA_READ, pattern: 8, count: 3}
      - expect_send_wc: {opcode: SEND}
