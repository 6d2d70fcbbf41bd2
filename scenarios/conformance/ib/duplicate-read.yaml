qpsim: 1
name: A duplicate Read sees memory as it is now, unless it strays outside the Read that is remembered
transport: [roce, ib]
covers: [RSP-5]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: an old text, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: peer.qp}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: read_request, remote: server.buf+3, size: 3}
      - expect_packet: {op: read_response, data: old}
      - emit: {op: write, remote: server.buf+3, data: new}
      - expect_packet: ack
      - emit: {op: read_request, psn: 0, remote: server.buf+3, size: 3}
      - expect_packet: {op: read_response, psn: 0, data: new}
      - emit: {op: read_request, psn: 0, remote: server.buf+3, size: 4}
      - emit: {op: read_request, psn: 0, remote: server.buf+4, size: 3}
      - emit: {op: read_request, psn: 0, remote: server.buf+2, size: 3}
      - emit: {op: read_request, psn: 1, remote: server.buf+3, size: 3}
      - expect_quiet: {for: 1ms}
