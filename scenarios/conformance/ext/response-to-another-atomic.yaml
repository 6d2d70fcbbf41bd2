qpsim: 1
name: An Atomic Response with the wrong request id fails the atomic
covers: [EXT-5]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: atomic_request}
      - emit: {op: atomic_response, request_id: 0xBAD}
      - expect_packet: {op: terminate, cause: 0/2/07, hdrct: MD}
      - tcp_close
  client:
    steps:
      - connect: {to: server}
      - fetch_add: {rkey: 0x100, add: 1}
      - expect_send_wc: {status: BAD_RESP_ERR}
