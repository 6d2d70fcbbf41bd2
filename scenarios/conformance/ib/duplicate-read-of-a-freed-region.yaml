qpsim: 1
name: A duplicate Read has its key checked again, but never draws a NAK
transport: [roce, ib]
covers: [RSP-5]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [remote_read]}
      - pair: {with: peer.qp}
      - await: read
      - dereg_mr: {name: buf}
      - signal: freed
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: read_request, remote: server.buf, size: 8}
      - expect_packet: read_response
      - signal: read
      - await: freed
      - emit: {op: read_request, psn: 0, remote: server.buf, size: 8}
      - expect_quiet: {for: 1ms}
      - emit: write
      - expect_packet: {op: ack, psn: 1}
