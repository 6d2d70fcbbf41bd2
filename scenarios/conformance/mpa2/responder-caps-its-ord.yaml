qpsim: 1
name: A responder lowers its ORD to the initiator's IRD, and keeps to it
covers: [MPA2-5]
hosts:
  server:
    steps:
      - listen
      - accept: {ord: 8}
      - read: {rkey: 0x100, size: 8, count: 3}
      - expect_send_wc: {opcode: RDMA_READ}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request, ird: 2, ord: 8}
      - expect_packet: {op: mpa_reply, ord: 2}
      - emit: {op: write}
      - expect_packet: {op: read_request, count: 2}
      - expect_quiet: {for: 1ms}
      - emit: {op: read_response}
      - expect_packet: {op: read_request, msn: 3}
