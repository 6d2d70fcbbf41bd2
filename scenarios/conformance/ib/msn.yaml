qpsim: 1
name: The MSN counts new messages of every kind, and no duplicate
transport: [roce, ib]
covers: [RSP-3]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write, remote_read, remote_atomic]}
      - recv
      - pair: {with: peer.qp}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: send
      - expect_packet: {op: ack, msn: 1}
      - emit: {op: write, remote: server.buf, size: 8}
      - expect_packet: {op: ack, msn: 2}
      - emit: {op: read_request, remote: server.buf, size: 8}
      - expect_packet: {op: read_response, msn: 3}
      - emit: {op: atomic_request, remote: server.buf, add: 1}
      - expect_packet: {op: atomic_response, msn: 4}
      - emit: {op: send, psn: 0}
      - expect_packet: {op: ack, msn: 4}
      - emit: {op: read_request, psn: 2, remote: server.buf, size: 8}
      - expect_packet: read_response
      - emit: {op: atomic_request, psn: 3, remote: server.buf, add: 1}
      - expect_packet: atomic_response
      - emit: write
      - expect_packet: {op: ack, psn: 4, msn: 5}
