qpsim: 1
name: A duplicate Send or Write is acknowledged with the latest PSN, and not executed
transport: [roce, ib]
covers: [RSP-4]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 4, access: [local_write, remote_write]}
      - recv: {count: 2}
      - pair: {with: peer.qp}
      - expect_recv_wc: {data: once}
      - expect_quiet: {for: 1ms}
      - expect_memory: {local: buf, data: kept}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, data: once}
      - expect_packet: ack
      - emit: {op: write, remote: server.buf, data: kept}
      - expect_packet: ack
      - emit: {op: send, psn: 0, data: once}
      - expect_packet: {op: ack, psn: 1}
      - emit: {op: write, psn: 1, remote: server.buf, data: lost}
      - expect_packet: {op: ack, psn: 1}
