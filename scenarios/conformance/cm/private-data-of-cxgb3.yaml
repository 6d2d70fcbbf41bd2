qpsim: 1
name: cxgb3 reports 256 bytes of private data as none, and refuses 257
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, private_size: 0}
      - reject
  client:
    steps:
      - connect: {to: server, private_size: 256, expect: {event: REJECTED, status: ECONNREFUSED}}
      - connect: {to: server, private_size: 257, expect: {event: REJECTED, status: ECONNRESET}}
