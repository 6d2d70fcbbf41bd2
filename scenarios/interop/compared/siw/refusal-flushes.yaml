qpsim: 1
name: A connect to a port with no listener moves the QP to ERR
transport: iwarp
chaos: false
hosts:
  server:
    profile: siw
    steps:
      - listen
      - sleep: 5s
  client:
    profile: siw
    steps:
      - recv
      - connect: {to: server, port: 7000, expect: {event: REJECTED, status: ECONNREFUSED}}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
