qpsim: 1
name: A link that carries every packet twice changes no result
transport: [roce, ib]
covers: [RSP-4, RSP-5, RSP-6, REQ-11]
faults:
  - duplicate: {from: [client, server]}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 600}
      - fetch_add: {remote: server.counter, add: 1, count: 2}
      - read: {remote: server.buf, size: 600}
      - send: {data: last}
      - expect_send_wc
      - expect_send_wc: {value: 0}
      - expect_send_wc: {value: 1}
      - expect_send_wc: {pattern: 600}
      - expect_send_wc
      - expect_quiet: {for: 1s}
  server:
    steps:
      - reg_mr: {name: counter, size: 8, access: [local_write, remote_atomic]}
      - reg_mr: {name: buf, pattern: 600, access: [remote_read]}
      - recv: {count: 3}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 600}
      - expect_recv_wc: {data: last}
      - expect_quiet: {for: 1s}
      - expect_memory: {local: counter, hex: "0200000000000000"}
