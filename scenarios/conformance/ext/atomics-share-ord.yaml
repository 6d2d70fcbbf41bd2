qpsim: 1
name: An atomic waits for the Read that has used up ORD, and completes only on its Response
covers: [EXT-2, EXT-5]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: read_request, msn: 1}
      - expect_quiet: {for: 1ms}
      - emit: {op: read_response}
      - expect_packet: {op: atomic_request, qn: 1, msn: 2}
      - await: waited
      - emit: {op: atomic_response, value: 42}
  client:
    steps:
      - connect: {to: server, ord: 1}
      - read: {rkey: 0x100, size: 8}
      - fetch_add: {rkey: 0x100, add: 1}
      - expect_send_wc: {opcode: RDMA_READ}
      - expect_quiet: {for: 1ms}
      - signal: waited
      - expect_send_wc: {value: 42}
