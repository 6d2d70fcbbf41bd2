qpsim: 1
name: A Send finds no receive, and may not retry
transport: [ib, roce]
hosts:
  server:
    steps:
      - listen
      - accept: {rnr_retry: 0}
  client:
    steps:
      - connect: {to: server, rnr_retry: 0}
      - send: {data: hello}
      - expect_send_wc: {status: SUCCESS}
