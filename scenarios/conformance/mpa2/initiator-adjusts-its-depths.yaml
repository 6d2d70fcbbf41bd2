qpsim: 1
name: An initiator lowers its ORD to the Reply's IRD, and raises its IRD to the Reply's ORD
covers: [MPA2-6]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request, ird: 1, ord: 8}
      - emit: {op: mpa_reply, ird: 2, ord: 4}
      - expect_packet: {op: read_request, count: 2}
      - expect_quiet: {for: 1ms}
      - emit: {op: read_request, size: 0, count: 4}
      - expect_packet: {op: read_response, count: 4}
  client:
    device: {mpa: {revision: 2}}
    steps:
      - connect: {to: server, ird: 1, ord: 8}
      - read: {rkey: 0x100, size: 8, count: 3}
