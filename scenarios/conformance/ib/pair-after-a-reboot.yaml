qpsim: 1
name: A host that has rebooted pairs again
transport: [roce, ib]
hosts:
  server:
    steps:
      - pair: {with: client.qp}
      - inject: {crash: {host: server, for: 1s}}
    after_reboot:
      - recv
      - signal: back
      - pair: {with: client.qp}
      - expect_recv_wc: {data: again}
  client:
    steps:
      - pair: {with: server.qp}
      - await: back
      - modify_qp: {state: RESET}
      - modify_qp: {state: INIT, pkey_index: 0, port_num: 1, qp_access_flags: []}
      - pair: {with: server.qp}
      - send: {data: again}
      - expect_send_wc
