qpsim: 1
name: A duplicate atomic gets its saved value, or nothing once it is forgotten, and never runs again
transport: [roce, ib]
covers: [RSP-6]
hosts:
  server:
    steps:
      - reg_mr: {name: counter, size: 8, access: [local_write, remote_atomic]}
      - pair: {with: peer.qp, max_dest_rd_atomic: 1}
      - await: done
      - expect_memory: {local: counter, hex: "0c00000000000000"}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: atomic_request, remote: server.counter, add: 5}
      - expect_packet: {op: atomic_response, value: 0}
      - emit: {op: atomic_request, remote: server.counter, add: 7}
      - expect_packet: {op: atomic_response, value: 5}
      - emit: {op: atomic_request, psn: 1, remote: server.counter, add: 7}
      - expect_packet: {op: atomic_response, psn: 1, value: 5}
      - emit: {op: atomic_request, psn: 0, remote: server.counter, add: 5}
      - expect_quiet: {for: 1ms}
      - signal: done
