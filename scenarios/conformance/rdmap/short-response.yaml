qpsim: 1
name: A Read Response that ends early fails its Read
covers: [RDMAP-5, 0/2/07]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: read_request, size: 16}
      - emit: {op: read_response, size: 8}
      - expect_packet: {op: terminate, cause: 0/2/07, hdrct: MD}
      - tcp_close
  client:
    steps:
      - connect: {to: server}
      - read: {rkey: 0x100, size: 16}
      - expect_send_wc: {status: BAD_RESP_ERR}
