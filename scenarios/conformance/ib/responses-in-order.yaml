qpsim: 1
name: Neither an ACK nor a NAK overtakes a long Read Response
transport: [roce, ib]
covers: [RSP-2]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16KiB, access: [local_write, remote_write, remote_read, remote_atomic]}
      - pair: {with: peer.qp, path_mtu: 256}
      - expect_async: QP_ACCESS_ERR
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: read_request, remote: server.buf, size: 16KiB}
      - emit: {op: write}
      - expect_packet: {op: read_response, count: 64}
      - expect_packet: {op: ack, psn: 64}
      - emit: {op: read_request, remote: server.buf, size: 16KiB}
      - emit: {op: write, rkey: 0xBAD, size: 4}
      - expect_packet: {op: read_response, count: 64}
      - expect_packet: {op: nak, syndrome: 0x62, psn: 129}
