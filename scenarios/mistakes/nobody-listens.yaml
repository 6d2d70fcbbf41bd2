qpsim: 1
name: A client connects to the wrong port
transport: [iwarp, ib, roce]
hosts:
  server:
    steps:
      - listen: {port: 7471}
  client:
    steps:
      - sleep: 1ms
      - connect: {to: server, port: 7417}
