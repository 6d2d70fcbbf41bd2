qpsim: 1
name: A server crashes and comes back, and its client connects again
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - accept
      - await: connected
      - inject: {crash: {host: server, for: 1s}}
    after_reboot:
      - recv
      - listen
      - signal: back
      - accept
      - expect_recv_wc: {data: again}
  client:
    steps:
      - connect: server
      - signal: connected
      - await: back
      - send: {data: lost} # the server has forgotten this connection
      - expect_qp: ERR
      - destroy_qp # or the old connection would make the new one look stale
      - create_qp: {name: second}
      - connect: {qp: second, to: server}
      - send: {qp: second, data: again}
