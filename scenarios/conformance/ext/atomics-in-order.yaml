qpsim: 1
name: Atomics and Reads are run and answered in the order of their requests
covers: [EXT-5, RDMAP-8]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_read, remote_atomic]}
      - listen
      - accept
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: atomic_request, remote: server.buf, request_id: 70, add: 5}
      - emit: {op: read_request, remote: server.buf, size: 8}
      - emit: {op: atomic_request, remote: server.buf, request_id: 30, compare: 5, swap: 9}
      - expect_packet: {op: atomic_response, msn: 1, request_id: 70, value: 0}
      - expect_packet: {op: read_response, payload: "0500000000000000"}
      - expect_packet: {op: atomic_response, msn: 2, request_id: 30, value: 5}
