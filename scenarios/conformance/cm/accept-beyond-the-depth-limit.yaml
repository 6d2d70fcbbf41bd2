qpsim: 1
name: An accept with an IRD above 8 fails and aborts the connection
covers: [VB-55]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - accept: {ird: 9, errno: EINVAL}
  client:
    steps:
      - connect: {to: server, expect: {event: REJECTED, status: ECONNRESET}}
