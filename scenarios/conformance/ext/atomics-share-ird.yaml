qpsim: 1
name: An atomic behind a Read that has used up IRD is refused and changes nothing
covers: [EXT-2]
chaos: false # the requests must arrive together
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_atomic]}
      - listen
      - accept: {ird: 1}
      - expect_async: {event: QP_FATAL}
      - expect_memory: {local: buf, zeros: 8}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: read_request, size: 0}
      - emit: {op: atomic_request, remote: server.buf, add: 1}
      - expect_packet: {op: read_response}
      - expect_packet: {op: terminate, cause: 1/2/02, hdrct: MD}
      - tcp_close
