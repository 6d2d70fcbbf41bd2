qpsim: 1
name: A connect that the application rejects flushes the QP
transport: iwarp
chaos: false
hosts:
  server:
    profile: siw
    steps:
      - listen
      - reject
      - sleep: 1s
  client:
    profile: siw
    steps:
      - recv
      - connect: {to: server, expect: {event: REJECTED}}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
