qpsim: 1
name: A connection outlives its listener, whose close returns the adapter's status
faults:
  - cpl: {host: server, message: CLOSE_LISTSRV_RPL, status: GENERAL}
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - unlisten: {errno: EIO}
      - signal: gone
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - connect: {to: server}
      - await: gone
      - send: {data: hello}
      - create_qp: {name: late}
      - connect: {qp: late, to: server, port: 7471, expect: {event: REJECTED}}
expect:
  metrics:
    qpsim.tids{kind=stid}: 0
